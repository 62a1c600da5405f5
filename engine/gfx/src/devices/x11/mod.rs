//! The keyboard on X11, through a connection of its own. miniquad names keys for their letters, so a
//! Russian layout has none that it knows, and it drops the accents of dead keys.

#![expect(unsafe_code, reason = "Xlib is reached through a C interface")]

pub(crate) mod drops;
mod keys;
pub(crate) mod placement;

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_int, c_uint};
use std::ptr::{null, null_mut};

use macroquad::miniquad::KeyMods;
use x11_dl::xlib::{self, Display, Window, XEvent, XIC, Xlib};

use super::input::Keystroke;

/// A window manager's frames are no deeper than this.
const SEARCH_DEPTH: u32 = 4;

/// It lasts as long as the program, so it frees nothing.
pub(crate) struct Keyboard {
    xlib: Xlib,
    display: *mut Display,
    window: Window,
    /// Composes text.
    context: XIC,
    down: BTreeSet<c_uint>,
}

/// Another program's window may go while it is being looked at.
extern "C" fn ignore_error(_: *mut Display, _: *mut xlib::XErrorEvent) -> c_int {
    0
}

impl Keyboard {
    /// miniquad does not say which window is its own, so that opens under a name that no other has.
    pub(crate) fn opening_title(title: &str) -> String {
        format!("{} {}", title.replace(|letter: char| !letter.is_ascii(), ""), std::process::id())
    }

    /// Finds that window, listens to its keys, and gives it its real title.
    pub(crate) fn open(title: &str) -> Option<Self> {
        let opening_title = CString::new(Self::opening_title(title)).ok()?;
        let title = CString::new(title).ok()?;
        let xlib = Xlib::open().ok()?;
        // SAFETY: a null name means the usual display, and a null result is checked for.
        let display =
            Some(unsafe { (xlib.XOpenDisplay)(null()) }).filter(|display| !display.is_null())?;
        let mut keyboard =
            Self { xlib, display, window: 0, context: null_mut(), down: BTreeSet::new() };
        let window = keyboard.find_window(&opening_title)?;
        keyboard.window = window;
        let is_listening = keyboard.listen(window);
        keyboard.rename(window, &title);
        is_listening.then_some(keyboard)
    }

    pub(crate) fn window(&self) -> u32 {
        self.window as u32
    }

    fn find_window(&self, title: &CStr) -> Option<Window> {
        // SAFETY: the display is open, and the handler is put back once no error can be on its way.
        unsafe {
            let usual_handler = (self.xlib.XSetErrorHandler)(Some(ignore_error));
            let found =
                self.search((self.xlib.XDefaultRootWindow)(self.display), title, SEARCH_DEPTH);
            (self.xlib.XSync)(self.display, xlib::False);
            (self.xlib.XSetErrorHandler)(usual_handler);
            found
        }
    }

    /// The innermost window of that title, since a frame may have copied it.
    fn search(&self, window: Window, title: &CStr, depth: u32) -> Option<Window> {
        let children = if depth == 0 { Vec::new() } else { self.children(window) };
        // The newest windows are usually on top, which is last.
        let inner =
            children.into_iter().rev().find_map(|child| self.search(child, title, depth - 1));
        inner.or_else(|| self.is_titled(window, title).then_some(window))
    }

    fn children(&self, window: Window) -> Vec<Window> {
        let [mut root, mut parent] = [0; 2];
        let mut list = null_mut();
        let mut count = 0;
        // SAFETY: Xlib leaves `list` null, or makes it `count` windows long for the caller to free.
        unsafe {
            (self.xlib.XQueryTree)(
                self.display,
                window,
                &mut root,
                &mut parent,
                &mut list,
                &mut count,
            );
            if list.is_null() {
                return Vec::new();
            }
            let children = std::slice::from_raw_parts(list, count as usize).to_vec();
            (self.xlib.XFree)(list.cast());
            children
        }
    }

    fn is_titled(&self, window: Window, title: &CStr) -> bool {
        let mut name = null_mut();
        // SAFETY: Xlib leaves `name` null, or makes it a C string for the caller to free.
        unsafe {
            (self.xlib.XFetchName)(self.display, window, &mut name);
            let is_it = !name.is_null() && CStr::from_ptr(name) == title;
            (self.xlib.XFree)(name.cast());
            is_it
        }
    }

    fn rename(&self, window: Window, title: &CStr) {
        // SAFETY: the strings outlive the calls, which copy them.
        unsafe {
            let atom =
                |name: &CStr| (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False);
            for property in [c"WM_NAME", c"WM_ICON_NAME", c"_NET_WM_NAME", c"_NET_WM_ICON_NAME"] {
                let is_plain =
                    title.to_bytes().is_ascii() && property.to_bytes().starts_with(b"WM");
                let kind = atom(if is_plain { c"STRING" } else { c"UTF8_STRING" });
                let text = title.as_ptr().cast();
                let length = title.count_bytes() as c_int;
                let mode = xlib::PropModeReplace;
                (self.xlib.XChangeProperty)(
                    self.display,
                    window,
                    atom(property),
                    kind,
                    8,
                    mode,
                    text,
                    length,
                );
            }
            (self.xlib.XFlush)(self.display);
        }
    }

    fn listen(&mut self, window: Window) -> bool {
        // SAFETY: null results are checked for, and `XCreateIC` gets pairs of a name and a word-sized
        // value, ending in null. Only the way that characters are classed follows the user's locale.
        unsafe {
            libc::setlocale(libc::LC_CTYPE, c"".as_ptr());
            // Xlib's own composing needs no other program, and never holds up a movement key.
            (self.xlib.XSetLocaleModifiers)(c"@im=none".as_ptr());
            let method = (self.xlib.XOpenIM)(self.display, null_mut(), null_mut(), null_mut());
            if method.is_null() {
                return false;
            }
            let style = (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as std::ffi::c_long;
            let end = null::<std::ffi::c_char>();
            self.context = (self.xlib.XCreateIC)(
                method,
                c"inputStyle".as_ptr(),
                style,
                c"clientWindow".as_ptr(),
                window,
                end,
            );
            if self.context.is_null() {
                return false;
            }
            (self.xlib.XSetICFocus)(self.context);
            (self.xlib.XkbSetDetectableAutoRepeat)(self.display, xlib::True, null_mut());
            let events = xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
            (self.xlib.XSelectInput)(self.display, window, events);
            (self.xlib.XSync)(self.display, xlib::False);
        }
        true
    }

    /// Whether another window has the focus.
    pub(crate) fn goes_elsewhere(&self) -> bool {
        let mut focus = 0;
        let mut fallback = 0;
        // SAFETY: the display is open.
        unsafe { (self.xlib.XGetInputFocus)(self.display, &mut focus, &mut fallback) };
        // With no window manager, keys go to whatever is under the pointer.
        focus != self.window && focus != xlib::PointerRoot as Window
    }

    pub(crate) fn poll(&mut self) -> Vec<Keystroke> {
        let mut strokes = Vec::new();
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and an event is read only as the type that it says it has.
        unsafe {
            while (self.xlib.XPending)(self.display) > 0 {
                (self.xlib.XNextEvent)(self.display, &mut event);
                match event.get_type() {
                    xlib::KeyPress | xlib::KeyRelease => self.read_key(event.key, &mut strokes),
                    xlib::MappingNotify => {
                        _ = (self.xlib.XRefreshKeyboardMapping)(&mut event.mapping)
                    }
                    xlib::FocusOut => self.down.clear(),
                    _ => {}
                }
            }
        }
        strokes
    }

    fn read_key(&mut self, mut key: xlib::XKeyEvent, strokes: &mut Vec<Keystroke>) {
        // SAFETY: it is a key event from this display.
        let symbol = unsafe { (self.xlib.XLookupKeysym)(&mut key, 0) };
        let named = keys::identify(key.keycode, symbol as c_uint);
        let modifiers = KeyMods {
            shift: key.state & xlib::ShiftMask != 0,
            ctrl: key.state & xlib::ControlMask != 0,
            alt: key.state & xlib::Mod1Mask != 0,
            logo: key.state & xlib::Mod4Mask != 0,
        };
        if key.type_ == xlib::KeyRelease {
            self.down.remove(&key.keycode);
            return strokes.push(Keystroke::Up(named));
        }
        strokes.extend(self.text_of(key).chars().map(|letter| Keystroke::Typed(letter, modifiers)));
        // Composed text comes as a press of no key.
        if key.keycode != 0 {
            strokes.push(Keystroke::Down(named, !self.down.insert(key.keycode)));
        }
        if keys::pastes(named, symbol as c_uint) {
            strokes.push(Keystroke::PasteKey(modifiers));
        }
    }

    /// What a press types, which is nothing while it is part of a composition.
    fn text_of(&self, key: xlib::XKeyEvent) -> String {
        let mut event = XEvent::from(key);
        let mut text = [0u8; 64];
        let mut status = 0;
        // SAFETY: it is a key event from this display, and Xlib is told the buffer's length.
        let length = unsafe {
            if (self.xlib.XFilterEvent)(&mut event, 0) == xlib::True {
                return String::new();
            }
            let room = text.len() as c_int;
            (self.xlib.Xutf8LookupString)(
                self.context,
                &mut event.key,
                text.as_mut_ptr().cast(),
                room,
                null_mut(),
                &mut status,
            )
        };
        String::from_utf8_lossy(text.get(..length as usize).unwrap_or_default()).into()
    }
}
