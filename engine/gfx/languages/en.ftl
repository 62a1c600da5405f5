### The English that the engine's window and servers write. A phrase is found by its text here, so this
### file changes with the code. "Languages" in docs/more-recipes.md explains the variables' names.
language-name = English

## Words that join other phrases

# Mode and level: "Brawl on Stump".
phrase-on-text = { $phrase } on { $text }
# A reason after it was refused.
that-cannot-be-done = That cannot be done: { $text }.
phrase-still-trying = { $phrase } Still trying.

## Title and start

play-offline = Play offline
play-on-this-pc = Play on this PC
host-a-room = Host a room
players-here = Players here
players-at-this-pc = Players at this PC
back-to-the-room = Back to the room
host-on-lan = Host on LAN
join-a-room = Join a room
watch-a-replay = Watch a replay
settings = Settings
recent-matches = Recent matches
start = Start
computer-players = Computer players
room-name = Room name
password-if-any = Password, if any
looking-for-rooms-on = Looking for rooms on this network…
none-just-watch = None: just watch
play-online = Play online
back = Back
quit = Quit
quit-2 = Quit?
quit-and-lose-it = Quit, and lose it
leave-to-the-title = Leave to the title
to-the-title = To the title
something-that-you-have = Something that you have made could not be saved.
code-link-or-address = Code, link or address
join = Join
a-code-needs-a = a code needs a server; pick Play online first
seats = Seats
n-n-players = { $n1 }/{ $n2 } players
full-screen = Full screen
hide-my-address = Hide my address
off = Off
on = On
game = Game
mode = Mode
level = Level
each-in-turn = Each in turn
another-level-for-every = Another level for every round
choosing-one-ends-the = Choosing one ends the match for everyone.
leaves-this-room-to = Leaves this room, to play offline
free = Free
play = Play

## Playing online

type-the-address-of = Type the address of a server that has rooms.
quick-match = Quick match
make-a-room = Make a room
server = Server
use-that-server = Use that server
asking-for-the-public = Asking for the public rooms…
no-public-rooms-yet = No public rooms yet.
public-rooms = Public rooms
make-it = Make it
anyone = Anyone
those-with-the-code = Those with the code
who-can-join = Who can join
password = Password
try-again = Try again
watch-instead = Watch instead
this-room-has-a = this room has a password
other-rooms = Other rooms
password-needed = Password needed
disconnected = Disconnected
the-room-has-ended = The room has ended
no-such-room = No such room
cannot-join = Cannot join
the-room-that-you = The room that you were in has ended.
this-is-room-code = This is room { $code }.
room-code = Room { $code }
the-server-does-not = the server does not answer
that-name-cannot-be = that name cannot be found
that-is-an-invite = that is an invite to one room, and no server of many

## Inviting

invite = Invite
friends-need-the-rooms = Friends need the room's password too.
it-can-be-opened = It can be opened only on this computer.
anyone-who-has-it = Anyone who has it can open it, from anywhere.
anyone-on-the-same = Anyone on the same network, such as your Wi-Fi, can open it.
over-the-internet-it = Over the internet, it uses { $relay }.
whoever-has-the-link = Whoever has the link needs no password.
copied = Copied
copy-the-link = Copy the link
send-the-link = Send the link
stop-inviting = Stop inviting
invite-over-the-internet = Invite over the internet
invite-on-this-network = Invite on this network
only-this-computer = Only this computer
phones-as-controllers = Phones as controllers
share-this-screen = Share this screen
the-rooms-code-is = The room's code is { $code }
friends-pick-join-a = Friends pick Join a room and then Play online, on { $server }, and type it.
anyone-who-can-reach = Anyone who can reach this room as you do can open it.
this-room-has-no = This room has no link. To get one, host a room of your own.
it-opens-only-in = It opens only in the game. { $text }
making-a-link = Making a link…
the-old-link-no = The old link no longer works. Invite has the new one.
a-link-is-being = a link is being made
this-room-has-no-link = this room has no link that a phone can open
use-this-relay = Use this relay?
this-link-uses-a = This link uses a server that the game does not list:
whoever-runs-it-will = Whoever runs it will see your address and when you play. They cannot read or change the game.
use-it = Use it
do-not-use-it = Do not use it
that-invite-is-cut = that invite is cut short or damaged; copy the whole of it
the-relay-relay-is = the relay { $relay } is dropping packets
the-relay-relay-does = the relay { $relay } does not answer
the-relay-relay-has = the relay { $relay } has stopped answering
the-relay-relay-cannot = the relay { $relay } cannot be reached
the-relay-relay-is-slow = the relay { $relay } is slow, or is limiting this game's rate
the-host = the host
the-relay = the relay

## Phones as controllers

this-screen-shows-the = This screen shows the game. Everyone scans its code, and plays with their phone.
show-the-code = Show the code
scan-this-with-a = Scan this with a phone, and it becomes your controller.
to-play-at-this = To play at this keyboard too, press an arrow key.
phones-cannot-join-yet = Phones cannot join yet. { $text }
you-lead-the-room = You lead the room.
watch-the-big-screen = Watch the big screen.
waiting-for-the-others = Waiting for the others.
tap-ready-to-play = Tap Ready to play.
turn-your-phone-sideways = Turn your phone sideways to see more.
a-controller-cannot-do = a controller cannot do that

## Sharing a screen

player = Player
player-n = Player { $n }
add-or-press-key = add, or press { $key }
a-spare-gamepad-joins = A spare gamepad joins with its bottom button.
they-have-left = They have left.
name = Name
avatar = Avatar
leave-the-game = Leave the game
key-adds-a-second = { $key } adds a second player
press-key-to-join = Press { $key } to join
player-n-can-leave = Player { $n } can leave by holding Down and { $key }.

## The room's menu

back-to-the-game = Back to the game
mode-level-and-match = Mode, level and match
call-a-vote = Call a vote
players = Players
paused = Paused
menu = Menu
take-the-free-seat = Take the free seat
a-vote-to-text = A vote to { $text }
yes = Yes
no = No
game-speed = Game speed
end-the-match = End the match
start-the-match = Start the match
resume-for-everyone = Resume for everyone
pause-for-everyone = Pause for everyone
room = Room
ping-n-ms = ping { $n } ms
unmute = Unmute
mute = Mute
kick = Kick
ban = Ban
call-a-vote-to = Call a vote to kick
to-whisper-open-the = To whisper, open the chat and type /w { $name } and your words.
to-set-that = To set that
to-end-the-match = To end the match
to-start-the-match = To start the match
to-resume = To resume
host = host
computer = computer
left = left
away = away
is-muted = muted
controller = controller
connected = connected
you = you
watching = watching
waiting = waiting
ready = ready

## Settings

automatic = Automatic
sound = Sound
music = Music
keys = Keys
language = Language
text-size = Text size
small = Small
normal = Normal
large = Large
less-flashing-and-motion = Less flashing and motion
vibration = Vibration
screen-shake = Screen shake
show-sounds = Show sounds
default = Default
n-ms = { $n } ms
input-delay = Input delay
not-saved-text = Not saved: { $text }
until-that-is-fixed = Until that is fixed, defaults are used and nothing is saved.
key-was-the-key = { $key } was the key for { $action }. Give that another.
key-was-player-ns = { $key } was player { $n }'s key for { $action }. Give them another.
between-matches-r-still = Between matches, R still says that you are ready.
press-a-key-or = press a key or a button
none = none
reset-every-key = Reset every key
enter-opens-the-chat = Enter opens the chat, Tab the scores, F3 the network graphs and F11 the full screen.
that-key-cannot-be = That key cannot be bound. Press another, or Esc.

## Actions and controls. Those on touch buttons are shown in capitals, and should have at most eight letters.

left-2 = Left
right = Right
up = Up
down = Down
jump = Jump
dash = Dash
fire = Fire
aim = Aim
mouse = Mouse
space = Space
left-shift = Left Shift
right-shift = Right Shift
left-control = Left Control
right-control = Right Control
left-alt = Left Alt
right-alt = Right Alt
backspace = Backspace
insert = Insert
delete = Delete
home = Home
end = End
page-up = Page Up
page-down = Page Down
keypad-key = Keypad { $key }
click = Click
right-click = Right-click
middle-click = Middle-click
bottom-button = Bottom button
right-button = Right button
left-button = Left button
top-button = Top button
d-pad-arrow = D-pad { $arrow }
left-bumper = Left Bumper
right-bumper = Right Bumper
left-trigger = Left Trigger
right-trigger = Right Trigger
left-stick-text = Left Stick { $text }
right-stick-text = Right Stick { $text }
press = Press
chat = Chat
scores = Scores

## Maps, replays and GIFs

choose-a-tiled-or = Choose a Tiled or LDtk file, or drop one on the window.
that-folder-cannot-be = That folder cannot be read: { $text }
open-a-map = Open a map
folder = folder
each-match-that-you = Each match that you finish will be here.
it-cannot-be-read = It cannot be read: { $text }
just-now = just now
n-min-ago = { $n } min ago
n-hours-ago = { $n } hours ago
n-days-ago = { $n } days ago
saving-a-gif = Saving a GIF…
saved-as-place = Saved as { $place }
saved-as-place-but = Saved as { $place }, but cut short
the-gif-was-not = The GIF was not saved: { $text }
the-window-changed-its = the window changed its size
there-is-nothing-in = there is nothing in it
pause = Pause
rewind = Rewind
forward = Forward
slower = Slower
faster = Faster
follow = Follow
close = Close
speed-n = Speed { $n }×
that-zip-cannot-be = That zip cannot be opened: { $text }
that-file-cannot-be = That file cannot be watched: { $text }
the-level-was-not = The level was not reloaded: { $text }
this-browsers-storage-is = this browser's storage is full
this-browsers-storage-is-turned = this browser's storage is turned off

## Over the game

waiting-for-name-starting = Waiting for { $name }. Starting in { $n } s
waiting-for-n-players = Waiting for { $n1 } players. Starting in { $n2 } s
downloading-the-level-n = Downloading the level: { $n1 } of { $n2 } KB
get-ready = Get ready
starting-in-n = Starting in { $n }
answer-in-the-menu = Answer in the menu.
f1-yes-f2-no = F1 yes, F2 no
the-deciding-moment = The deciding moment
i-am-ready = I am ready
ready-2 = Ready
not-ready = Not ready
n-of-n-are = { $n1 } of { $n2 } are ready
free-seat = Free seat
play-phrase = Play: { $phrase }
waiting-2 = Waiting…
play-again = Play again
next-level = Next level
save-a-gif = Save a GIF
watching-names = Watching: { $names }
a-draw = A draw
name-wins = { $name } wins
results = Results
skip = Skip
you-were-idle-and = You were idle, and are watching. Move to play again.
a-seat-is-free = A seat is free. Open the menu to take it.
watching-tap-to-follow = Watching. Tap to follow another player.
watching-follow-another-player = Watching.  ← → follow another player    Enter chat    Esc menu
you-will-play-from = You will play from the next round.
you-will-play-from-the = You will play from the next round.  ← → follow another player
enter-chat-tab-scores = Enter chat    Tab scores    Esc menu

## Chat. Words that start with a slash are commands, and stay as they are.

say-something-or-help = Say something, or /help
nobody-here-has-that = Nobody here has that name.
two-people-here-have = Two people here have that name. One of them can change it in the settings.
muted = Muted.
no-longer-muted = No longer muted.
w-name-text-whispers = /w NAME TEXT whispers. /join GROUP, /g GROUP TEXT and /part GROUP use a group. /mute NAME hides someone's chat, and /unmute NAME shows it. /ready, /unready and /choose are for between matches. /vote COMMAND calls a vote, and /yes or /no answers. The host also has /start, /end, /pause, /resume, /speed, /mode, /level, /computers, /seats, /set, /kick, /ban and /unban.

## What the server announces

name-joined = { $name } joined
name-is-watching = { $name } is watching
name-is-back = { $name } is back
name-lost-the-connection = { $name } lost the connection
name-left = { $name } left
name-did-not-come = { $name } did not come back
name-was-kicked = { $name } was kicked
name-was-banned = { $name } was banned
name-sent-too-much = { $name } sent too much at once
name-fell-too-far = { $name } fell too far behind
name-was-idle-for = { $name } was idle for too long
name-is-idle-so = { $name } is idle, so { $other } leads now
name-is-idle-and = { $name } is idle, and is watching now
name-is-the-host = { $name } is the host now
you-are-the-host = You are the host now
still-there-press-a = Still there? Press a key to keep your seat.
your-seat-has-been = Your seat has been taken. Press a key when one is free.
name-calls-a-vote = { $name } calls a vote to { $text }. Type /yes or /no.
the-vote-has-failed = The vote has failed.
the-vote-has-passed = The vote has passed.

## What a vote is on. Each follows "a vote to".

start-the-match-2 = start the match
end-the-match-2 = end the match
pause-2 = pause
resume = resume
lift-the-bans = lift the bans
play-at-speed-n = play at speed { $n }
have-n-computer-players = have { $n } computer players
play-on-level = play on { $level }
play-mode = play { $mode }
set-option-to-value = set { $option } to { $value }
kick-name = kick { $name }
ban-name = ban { $name }

## What the server refuses. These have no capital and no full stop.

only-the-host-can = only the host can do that
nobody-is-here-to = nobody is here to pause for
nobody-is-here-to-play = nobody is here to play
the-host-cannot-be = the host cannot be removed
a-player-hosts-this = a player hosts this room, and decides
a-match-is-already = a match is already on
the-password-is-wrong = the password is wrong or missing
too-many-wrong-passwords = too many wrong passwords; wait a few seconds
this-room-has-no-password = this room has no password; join without one
no-match-is-on = no match is on
free-play-needs-no = free play needs no start
the-server-is-about = the server is about to stop
options-cannot-change-during = options cannot change during a match
the-seats-cannot-change = the seats cannot change during a match
choices-cannot-change-during = choices cannot change during a match
only-a-player-can = only a player can choose
there-can-be-from = there can be from { $n1 } to { $n2 } seats
a-servers-seats-are = a server's seats are set with --max-players
all-n-seats-are = all { $n } seats are taken
a-vote-is-on = a vote is on already
no-vote-is-on = no vote is on
after-losing-a-vote = after losing a vote, wait { $n } s to call another
only-those-who-had = only those who had a seat when it was called can vote
at-most-n-chat = at most { $n } chat lines and commands a second
you-are-banned-from = you are banned from this room
the-room-is-full = the room is full: it has { $n } spectators
the-room-is-full-n = the room is full: { $n1 } of { $n2 } seats are taken
you-were-banned-by = you were banned by the host
you-were-banned-by-a = you were banned by a vote
you-were-kicked-by = you were kicked by the host
you-were-kicked-by-a = you were kicked by a vote
the-server-was-stopped = the server was stopped
the-host-left = the host left
you-left-the-room = you left the room
no-room-has-that = no room has that code; it may have ended
at-most-n-clients = at most { $n } clients may come from one address
the-server-is-about-to = the server is about to stop, and takes nobody new
this-server-takes-no = this server takes no levels from players; it needs --allow-levels
the-rooms-host-has = the room's host has gone, and no new one can be reached
server-cannot-be-found = { $server } cannot be found; check its spelling
the-server-speaks-protocol = the server speaks protocol { $n1 }, and this client speaks protocol { $n2 }; { $text }
the-server-has-version = the server has version { $version } of { $game }, and this client has version { $other }; { $text }
update-this-client = update this client
the-server-must-be = the server must be updated

## The connection

you-were-away-for = You were away for longer than a seat is kept, so you have joined afresh.
the-room-has-ended-or = The room has ended, or its server could not keep the match, so this is a fresh start.
your-earlier-seat-is = Your earlier seat is no longer kept, so you have joined afresh.
connecting-to-text = Connecting to { $text }.
the-host-is-not = The host is not answering. They may have switched to another app, and you will get in when they are back. If the room has ended, ask for a new link.
the-server-is-busy = The server is busy. Waiting for a place.
no-answer-from-text = No answer from { $text }. Is the server running? Still trying.
the-rest-of-the = The rest of the room has been found. Joining them.
the-host-left-another = The host left. Another player is taking over.
cut-off-text-waiting = Cut off: { $text1 }. Waiting for { $text2 } to come back.
the-host-has-gone = The host has gone silent. Reconnecting, or finding a new host.
cut-off-text-has = Cut off: { $text } has gone silent. Reconnecting.
cut-off-text-still = Cut off: { $text }. Still trying.
