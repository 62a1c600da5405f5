//! Declaring a game's buttons and axes once, for both their constants and their [`Layout`].

use crate::{Layout, limits};

/// Declares a game's buttons and axes by name. It makes a constant for each, and a function that
/// gives the [`Layout`] for [`Game::controls`](crate::Game::controls), so the two always agree.
///
/// With `: arrows` the layout starts as [`Layout::arrows`], whose buttons are
/// [`Button`](crate::Button)'s own constants. Without it, the layout has only what is listed.
///
/// ```
/// # use ledgehop_sim::{Axis, Button, Layout, layout};
/// layout! {
///     fn layout: arrows;
///     /// Jumps, and confirms a choice.
///     const JUMP: Button = "jump";
///     const STEER: Axis = "steer";
///     const BOMB: Button = "bomb";
/// }
///
/// assert_eq!(layout(), Layout::arrows().button("jump").button("bomb").axis("steer"));
/// assert_eq!(layout().find_button("bomb"), Some(BOMB));
/// ```
///
/// A name that is used twice does not compile, and nor does a layout that is past the limits.
///
/// ```compile_fail,E0080
/// # use ledgehop_sim::{Button, layout};
/// layout! {
///     fn layout: arrows;
///     const CLIMB: Button = "up";
/// }
/// ```
#[macro_export]
macro_rules! layout {
    ($(#[$doc:meta])* $vis:vis fn $function:ident: arrows; $($constants:tt)*) => {
        $crate::layout!(@list ["left" "right" "up" "down"] [$(#[$doc])* $vis fn $function] $($constants)*);
    };
    ($(#[$doc:meta])* $vis:vis fn $function:ident; $($constants:tt)*) => {
        $crate::layout!(@list [] [$(#[$doc])* $vis fn $function] $($constants)*);
    };
    // Every constant needs the whole list of names, so the list is first made into one token tree.
    (
        @list [$($arrow:literal)*] $head:tt
        $($(#[$doc:meta])* $vis:vis const $constant:ident: $kind:ident = $name:literal;)*
    ) => {
        $crate::layout!(
            @items
            [
                $($crate::named_controls::ControlName::Button($arrow),)*
                $($crate::named_controls::ControlName::$kind($name),)*
            ]
            $head
            $([$(#[$doc])* $vis const $constant] $kind $name)*
        );
    };
    (@items $names:tt [$($head:tt)*] $([$($constant:tt)*] $kind:ident $name:literal)*) => {
        $($head)*() -> $crate::Layout {
            $crate::named_controls::layout_of(&$names)
        }
        $(
            $($constant)*: $kind =
                $crate::$kind($crate::named_controls::ControlName::$kind($name).index_in(&$names));
        )*
    };
}

/// One line of a [`layout!`](crate::layout).
#[derive(Clone, Copy, Debug)]
pub enum ControlName {
    /// A button's name.
    Button(&'static str),
    /// An axis's name.
    Axis(&'static str),
}

impl ControlName {
    /// Its place among those of its own kind in `all`.
    ///
    /// # Panics
    /// Unless it is in `all` exactly once, and within the limits. In a constant, that is an error
    /// at compile time.
    pub const fn index_in(self, all: &[Self]) -> u8 {
        let (mut at, mut same_kind, mut found) = (0, 0, None);
        while at < all.len() {
            if let (Self::Button(own), Self::Button(other)) | (Self::Axis(own), Self::Axis(other)) =
                (self, all[at])
            {
                // Hints write names in capitals, so two that differ only in case count as one.
                if own.as_bytes().eq_ignore_ascii_case(other.as_bytes()) {
                    assert!(found.is_none(), "two buttons, or two axes, have the same name");
                    found = Some(same_kind as u8);
                }
                same_kind += 1;
            }
            at += 1;
        }
        let (name, most) = match self {
            Self::Button(name) => (name, limits::BUTTONS),
            Self::Axis(name) => (name, limits::AXES),
        };
        assert!(same_kind <= most, "a layout has at most 32 buttons and 4 axes");
        assert!(name.len() <= limits::LABEL_BYTES, "the name of a button or an axis is too long");
        found.expect("the name is in the layout")
    }
}

/// The layout that has these buttons and axes, in this order.
pub fn layout_of(names: &[ControlName]) -> Layout {
    names.iter().fold(Layout::default(), |layout, name| match name {
        ControlName::Button(name) => layout.button(name),
        ControlName::Axis(name) => layout.axis(name),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, Button};

    layout! {
        fn without_arrows;
        const GAS: Axis = "gas";
        const HORN: Button = "horn";
        const STEER: Axis = "steer";
        const BRAKE: Button = "brake";
    }

    layout! {
        fn with_arrows: arrows;
        const ROPE: Button = "rope";
    }

    #[test]
    fn each_constant_is_the_place_of_its_name_in_the_layout() {
        let layout = without_arrows();
        assert_eq!(["horn", "brake"].map(|it| layout.find_button(it)), [HORN, BRAKE].map(Some));
        assert_eq!(["gas", "steer"].map(|it| layout.find_axis(it)), [GAS, STEER].map(Some));
        assert_eq!((with_arrows(), ROPE), (Layout::arrows().button("rope"), Button(4)));
    }

    #[test]
    #[should_panic(expected = "at most 32 buttons and 4 axes")]
    fn a_fifth_axis_is_refused() {
        let axes = ["a", "b", "c", "d", "e"].map(ControlName::Axis);
        axes[0].index_in(&axes);
    }
}
