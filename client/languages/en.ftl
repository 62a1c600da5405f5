### The English that the games write. A phrase is found by its text here, so this file changes with the code.

## Modes, and a line on each

party = Party
race = Race
brawl = Brawl
tag = Tag
traps = Traps
co-op = Co-op
free-play = Free play
make = Make
platformer = Platformer
asteroids = Asteroids
burrow = Burrow
adventure = Adventure
vote-on-games-and = Vote on games, and win crowns
be-the-first-to = Be the first to the flag
the-last-one-standing = The last one standing wins
keep-away-from-the = Keep away from the chaser
build-the-level-then = Build the level, then survive it
get-everyone-to-the = Get everyone to the exit
run-about-and-collect = Run about and collect coins
build-a-level-together = Build a level together
shoot-rocks-together-in = Shoot rocks together, in space
dig-through-caves-together = Dig through caves together

## How each mode is won

vote-for-a-game = Vote for a game, and play it. Its winner gets a crown. The most crowns win the party.
reach-the-chequered-flag = Reach the chequered flag before the others. The sooner you finish, the more points you get.
knock-the-others-off = Knock the others off the level, or into lava or spikes. The last one standing wins the round.
the-player-with-the = The player with the flame is the chaser, and passes it on by touching someone. The least time as the chaser wins.
add-a-piece-to = Add a piece to the level, and then run to the flag. You get points if you reach it and someone else does not.
get-everyone-to-the-exit = Get everyone to the exit. Stand on the plates to open doors for each other. You win or lose together.
run = Run
dash-shove-or-throw = Dash, shove or throw
race-to-the-chequered = Race to the chequered flag
be-the-last-one = Be the last one standing
reach-the-flag-if = Reach the flag. If everyone reaches it, nobody scores
you-are-the-chaser = You are the chaser. Touch someone!
a-new-chaser-is-frozen = A new chaser is frozen for a moment.
name-is-the-chaser = { $name } is the chaser, and on your team
name-is-the-chaser-keep = { $name } is the chaser. Keep away!
you-are-a-ghost = You are a ghost. Fly to a rival, and press { $key } to blow them away.

## Options

shoving = Shoving
as-the-mode-has = As the mode has it
computer-skill = Computer skill
easy = Easy
hard = Hard
mixed = Mixed
teams = Teams
team = Team
red = Red
blue = Blue
extra-help = Extra help
party-length = Party length
short = Short
long = Long
rounds-to-win = Rounds to win

## Levels. A name has at most twelve letters.

meadow = Meadow
arena = Arena
downs = Downs
ferry = Ferry
belfry = Belfry
orchard = Orchard
geode = Geode
ramparts = Ramparts
gates = Gates
quarry = Quarry
shoulders = Shoulders
stump = Stump
fangs = Fangs
turrets = Turrets
rafts = Rafts
geysers = Geysers
pistons = Pistons
viaduct = Viaduct
gorge = Gorge
scales = Scales
brook = Brook
chasm = Chasm
spire = Spire
rickety = Rickety
a-gentle-walk-past = A gentle walk past everything
one-room-of-crates = One room of crates and lifts
over-the-hills-and = Over the hills and through a cave
ride-platforms-across-the = Ride platforms across the lava
a-long-climb-up = A long climb up the keep
rings-within-rings = Rings within rings
a-hollow-full-of = A hollow full of ledges
up-and-down-the = Up and down the castle walls
hold-the-doors-for = Hold the doors for each other
push-crates-where-they = Push crates where they count
stand-on-a-friend = Stand on a friend to get up
one-island-over-a = One island over a long drop
spikes-on-every-side = Spikes on every side
two-towers-over-a = Two towers over a deadly moat
ride-the-rafts-mind = Ride the rafts, mind the water
springs-over-a-lake = Springs over a lake of lava
keep-out-from-under = Keep out from under the blocks
bomb-the-road-from = Bomb the road from under them
blow-a-bank-drop = Blow a bank, drop the bridge
a-seesaw-and-swings = A seesaw and swings over lava
stepping-stones-or-treetops = Stepping stones or treetops
over-the-thorns-down = Over the thorns, down and back
climb-the-tower-by = Climb the tower by either side
nothing-here-holds-still = Nothing here holds still

## Signs in the levels

a-lost-crate-comes = A lost crate comes back
arrows-run-up-jumps = Arrows run, Up jumps
colours-match-plates-to = Colours match plates to doors
crates-press-plates-too = Crates press plates too
down-drops-through-planks = Down drops through planks
flags-save-your-place = Flags save your place
hold-up-to-jump = Hold Up to jump higher
hold-it-for-your = Hold it for your friends
jump-from-wall-to = Jump from wall to wall
jump-off-a-friends = Jump off a friend's head
jump-off-walls-to = Jump off walls to climb
land-on-beetles-to = Land on beetles to squash them
mind-your-head = Mind your head
not-every-spring-helps = Not every spring helps
one-climbs-all-pass = One climbs, all pass
one-plate-each-all = One plate each, all at once
plates-open-doors = Plates open doors
push-crates-to-climb = Push crates to climb
push-the-crate-onto = Push the crate onto the plate
quick-before-it-shuts = Quick, before it shuts
ride-or-hop-on = Ride, or hop on and off
springs-throw-you-high = Springs throw you high
this-door-wants-both = This door wants both plates
this-one-shuts-again = This one shuts again. Run!

## Labels of numbers. Each has at most sixteen letters.

points = Points
coins = Coins
lives = Lives
crowns = Crowns
rounds-won = Rounds won
time-as-chaser = Time as chaser
position = Position
time = Time
time-left = Time left
lava-in = Lava in
safe = safe
n-s = { $n } s
nst = { $n }st
nnd = { $n }nd
nrd = { $n }rd
nth = { $n }th
best-n = Best { $n }
your-best-run = Your best run

## During a round

round-n-of-n = Round { $n1 } of { $n2 }
game-n-of-n = Game { $n1 } of { $n2 }
first-to-n-wins = First to { $n } wins
n-s-left-to = { $n } s left to finish
go = Go!
checkpoint-at-n = Checkpoint at { $n }
name-phrase-in-n = { $name }: { $phrase } in { $n }
name-is-safe = { $name } is safe!
name-is-the-chaser-2 = { $name } is the chaser!
name-is-out = { $name } is out
name-knocked-out-other = { $name } knocked out { $other }
name-caught-other = { $name } caught { $other }
the-lava-is-rising = The lava is rising! Climb!
your-best-time-so = Your best time so far
a-new-best-by = A new best, by { $n } s
n-s-ahead-of = { $n } s ahead of your best
n-s-behind-your = { $n } s behind your best
point-count =
    { $n ->
        [one] { $n } point
       *[other] { $n } points
    }
phrase-together = { $phrase } together

## After a round or a match

after-round-n = After round { $n }
in-n = in { $n }
made-it = made it
made-it-caught-n = made it, caught { $n }
caught-n = caught { $n }
name-survives = { $name } survives!
the-red-team-survives = The red team survives!
the-blue-team-survives = The blue team survives!
nobody-is-left = Nobody is left!
points-2 = Points!
nobody-made-it-so = Nobody made it, so no points
everyone-made-it-so = Everyone made it, so no points
no-crown-this-time = No crown this time
name-takes-the-crown = { $name } takes the crown!
the-crown-is-shared = The crown is shared!
name-wins-2 = { $name } wins!
the-red-team-wins = The red team wins!
the-blue-team-wins = The blue team wins!
you-got-out = You got out!
no-way-out = No way out
everyone-got-out-phrase = Everyone got out! { $phrase } in { $n }
no-way-out-this = No way out this time. { $phrase } in { $n }
points-by-finishing-order = Points by finishing order, then time
the-least-time-as = The least time as the chaser wins
points-for-finishing-and = Points for finishing and for trapping
everyone-must-reach-the = Everyone must reach the exit

## Awards. Each follows a name and a colon.

the-most-catches-with = the most catches with a trap
the-most-shoves = the most shoves
the-most-hits-with = the most hits with a throw
the-most-stomps = the most stomps
the-most-gusts = the most gusts
was-hit-the-most = was hit the most
the-most-falls = the most falls
the-most-dashes = the most dashes

## A party's vote

a-tie-one-more = A tie! One more game
the-last-game-for = The last game, for two crowns
next-game = Next: { $game }
the-vote-ends-in = The vote ends in { $n } s
tap-a-game-to = Tap a game to vote. { $n } s left
pick-with-and-vote = Pick with ← →, and vote with { $key }. { $n } s left

## Building in traps. Place and Turn are on touch buttons, and should have at most eight letters.

pick-a-piece = Pick a piece
tap-a-piece-to = Tap a piece to add it to the level.
pick-with-and-take = Pick with ← →, and take with { $key }.
place = Place
turn = Turn
tap-where-it-should = Tap where it should go, and then press { $phrase }.
it-cannot-go-there = It cannot go there. Move it until it turns green.
move-it-with-the = Move it with the arrows. { $key } turns it, and { $other } places it.
move-it-with-the-arrows = Move it with the arrows. { $key } places it.
waiting-for-every-piece = Waiting for every piece to be placed
plank-something-to-land = Plank: something to land on
wall-a-step-or = Wall: a step, or an obstacle
lift-a-platform-that = Lift: a platform that moves
spring-throws-you-high = Spring: throws you high
fan-blows-you-upward = Fan: blows you upward
belt-carries-you-off = Belt: carries you off
glue-slows-you-to = Glue: slows you to a crawl
spikes-deadly-on-every = Spikes: deadly on every side
saw-deadly-and-it = Saw: deadly, and it moves
cannon-shoots-deadly-darts = Cannon: shoots deadly darts
burner-sends-up-a = Burner: sends up a flame
dynamite-clears-pieces-away = Dynamite: clears pieces away

## Captions for sounds

alarm = Alarm
explosion = Explosion
a-door-opens = A door opens
a-new-chaser = A new chaser
gust = Gust
throw = Throw
checkpoint = Checkpoint
a-fuse-burns = A fuse burns
roar = Roar
a-rope-snaps = A rope snaps
squeak = Squeak
thud = Thud

## Asteroids

phrase-together-in-n = { $phrase } together, in { $n }
wave-n-time-n = Wave { $n1 }, time { $n2 }
game-over = Game over
a-new-game-starts = A new game starts in a moment.
thrust = Thrust

## Burrow

bomb = Bomb
rope = Rope
the-roots = The Roots
the-crystals = The Crystals
the-embers = The Embers
cave-n-of-n = Cave { $n1 } of { $n2 }
shelbys-shop = Shelby's shop
the-queens-lair = The Queen's lair
you-are-a-ghost-float = You are a ghost. Float to a friend to come back.
strike-her-when-she = Strike her when she is dazed, or bomb her.
the-exit-is-boarded = The exit is boarded up. Find the crystal first.
find-the-crystal = Find the crystal.
press-key-to-go = Press { $key } to go on.
spend-your-gems-and = Spend your gems, and then take the exit.
the-exit-is-open = The exit is open. Find it.
follow-the-gold-arrow = Follow the gold arrow to the crystal. { $jump } jumps, { $dash } lunges with your pick, { $bomb } throws a bomb, and { $rope } throws a rope. { $down } drops through a ledge.
a-bowl-of-soup = A bowl of soup gives all your hearts back.
three-bombs-ground-that = Three bombs. Ground that sparkles is full of gems.
a-thicker-helmet-is = A thicker helmet is one more heart, in every run.
a-steel-pick-hits = A steel pick hits twice as hard, in every run.
spring-boots-give-a = Spring boots give a second jump in the air, in every run.
phrase-you-have-no = { $phrase } You have no need of it.
phrase-it-costs-n = { $phrase } It costs { $n } gems, and you have too few.
phrase-press-key-to = { $phrase } Press { $key } to buy it for { $n } gems.
welcome-stand-at-anything = Welcome! Stand at anything that you like. Your gems are yours to keep.
going-down = Going down
all-down = All down
you-drop-a-quarter = You drop a quarter of your gems, and try again.
you-won = You won!
it-took-n-your = It took { $n1 }. Your best is { $n2 }.
beetle-queen = Beetle Queen
n-gems-n-won = { $n1 } gems, { $n2 } won
diggers = Diggers

## The editor's tools. A name has at most ten letters, and its advice follows it after a colon.

ground = Ground
slope = Slope
ledge = Ledge
ladder = Ladder
spikes = Spikes
liquid = Liquid
wall = Wall
spawn = Spawn
goal = Goal
coin = Coin
spring = Spring
crate = Crate
lift = Lift
enemy = Enemy
plate = Plate
door = Door
sign = Sign
erase = Erase
move = Move
link = Link
path = Path
pan = Pan
undo = Undo
redo = Redo
shorter = Shorter
longer = Longer
build = Build
paint-it-beside-a = paint it beside a step
paint-scenery-behind-the = paint scenery behind the players
drag-to-paint = drag to paint
place-one-then-give = place one, then give it a Path
plates-open-the-doors = plates open the doors of their colour
place-one-then-write = place one, then write on it in the menu
place-one = place one
drag-over-things-or = drag over things or ground
drag-a-thing = drag a thing
pick-a-plate-then = pick a plate, then its door
pick-a-lift-or = pick a lift or an enemy, then each stop. Pick it again to start over
drag-to-look-around = drag to look around
arrows-and-space-draw = Arrows and Space draw    X erase    Q E tools    Z undo    Y redo    Esc menu

## What the editor refuses. These have no capital and no full stop.

only-plates-and-doors = only plates and doors can be linked
pick-a-lift-or-an = pick a lift or an enemy first
that-is-outside-the = that is outside the level
that-would-be-outside = that would be outside the level
someone-else-has-changed = someone else has changed that
erase-what-is-there = erase what is there first
there-is-nothing-to = there is nothing to undo
there-is-nothing-to-redo = there is nothing to redo
too-many-edits-are = too many edits are waiting for the server
the-server-did-not = the server did not answer
a-level-needs-a = a level needs a name
a-level-holds-at = a level holds at most { $n } things
something-is-there-already = something is there already
a-level-needs-a-spawn = a level needs a spawn
a-level-holds-at-most = a level holds at most { $n } of each thing but coins
that-kind-of-thing = that kind of thing cannot be changed in that way
a-thing-is-from = a thing is from 1 to { $n } cells long
a-path-has-at = a path has at most { $n } stops
the-path-is-there = the path is there already
a-spawn-needs-an = a spawn needs an open cell
the-host-has-not = the host has not let you build
it-holds-no-tiled = it holds no Tiled map

## Levels that players make

my-levels = My levels
this-level = This level
back-to-building = Back to building
make-a-level = Make a level
open-a-downloaded-level = Open a downloaded level
open-a-tiled-or = Open a Tiled or LDtk file
what-you-make-is = What you make is saved here as you go.
play-it = Play it
edit-it = Edit it
edit-a-copy = Edit a copy
it-has-gained-something = It has gained something that the editor lacks. Open it as a Tiled file to play all of it.
it-cannot-be-edited = It cannot be edited here: { $text }.
delete-it = Delete it
delete-it-for-good = Delete it for good
not-deleted-text = Not deleted: { $text }
who-may-build = Who may build
download-it = Download it
the-sign-says = The sign says
kept-in-my-levels = Kept in My levels
keep-a-copy = Keep a copy
look = Look
cavern = Cavern
keep = Keep
width = Width
height = Height
may-only-play = May only play
may-build = May build
everyone = Everyone
for-name = For { $name }
not-saved = Not saved
text-the-last-good = { $text } The last good save is kept.
text-you-can-download = { $text } You can download it from the menu.
text-the-level-stays = { $text } The level stays in My levels until you quit.
the-room-now-has = The room now has another version of the level. Yours is in My levels as { $name }.
that-file-cannot-be-opened = That file cannot be opened: { $text }.
name-is-now-in = { $name } is now in My levels.
n-levels-are-now = { $n } levels are now in My levels.
