//! A `RoomDriver` in simulated time, with no thread and no socket.

#[path = "sockets/post.rs"]
mod post;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};

use ledgehop_core::{Button, Command, Input, Lane, Profile, Rules, Seconds, Status};
use ledgehop_game::Platformer;
use ledgehop_game::platformer::State;
use ledgehop_net::transport::{
    Address, Entrance, Identity, Line, Outlet, Placement, ReplyPath, Transport, Visitor,
};
use ledgehop_net::{RoomDriver, ServerSettings};
use ledgehop_proto::connection::{Action, Connection, LineId, Options};
use ledgehop_sim::pack;
use post::Post;
use serde_json::{Value, json};

const FRAME_S: Seconds = 1.0 / 60.0;
const HOST: &str = "den";

struct Player {
    connection: Connection,
    lines: BTreeMap<LineId, Box<dyn Line>>,
    transport: Arc<dyn Transport>,
}

impl Player {
    fn update(&mut self, now: Seconds) {
        for (&id, line) in &mut self.lines {
            while let Some(event) = line.poll() {
                self.connection.handle(now, id, event);
            }
        }
        self.connection.update(now);
        while let Some(action) = self.connection.poll_action() {
            match action {
                Action::Dial { line, address } => {
                    self.lines.insert(line, self.transport.dial(&address).unwrap());
                }
                Action::Send { line, lane, bytes } => {
                    self.lines.get_mut(&line).unwrap().send(lane, &bytes);
                }
                Action::HangUp { line, .. } => drop(self.lines.remove(&line)),
                _ => panic!("no player hosts this room"),
            }
        }
    }

    fn confirmed(&mut self) -> State {
        let stage = self.connection.session_mut().stage().unwrap();
        stage.scene::<Platformer>().unwrap().confirmed().clone()
    }
}

/// A room, its players and their clock. The room gets a turn only when it has asked for one.
struct Simulation {
    room: RoomDriver,
    entrance: Entrance,
    players: Vec<Player>,
    post: Post,
    time: Arc<Mutex<Seconds>>,
    next_turn: Option<Seconds>,
    wakings: Arc<AtomicUsize>,
}

impl Simulation {
    fn new() -> Self {
        let mut settings = ServerSettings::default();
        settings.room.level = Some("arena".into());
        // The clock starts far from the system's, so that a reading of that one would show.
        let time = Arc::new(Mutex::new(5000.0));
        let clock = time.clone();
        let read_clock = move || *clock.lock().unwrap();
        let (mut room, entrance) =
            RoomDriver::open(Rules::of::<Platformer>(), &settings, read_clock).unwrap();
        let wakings = Arc::<AtomicUsize>::default();
        let count = wakings.clone();
        room.set_waker(move || {
            count.fetch_add(1, Ordering::Relaxed);
        });
        let post = Post::default();
        post.account(HOST).listen(&settings, entrance.clone()).unwrap();
        let next_turn = room.turn(*time.lock().unwrap());
        Self { room, entrance, players: Vec::new(), post, time, next_turn, wakings }
    }

    fn now(&self) -> Seconds {
        *self.time.lock().unwrap()
    }

    fn join(&mut self, name: &str) {
        let options = Options::new(vec![Rules::of::<Platformer>()], Profile::new(name));
        let mut connection = Connection::new(self.now(), HOST.into(), options);
        connection.join(vec![Address::Named(HOST.into())]);
        let transport = self.post.account(name);
        self.players.push(Player { connection, lines: BTreeMap::new(), transport });
        self.pass(1.0);
        assert_eq!(self.players.last().unwrap().connection.status(), Status::Playing);
    }

    fn pass(&mut self, seconds: Seconds) {
        for _ in 0..(seconds / FRAME_S).round() as u32 {
            *self.time.lock().unwrap() += FRAME_S;
            let now = self.now();
            let is_woken = self.wakings.swap(0, Ordering::Relaxed) > 0;
            if is_woken || self.next_turn.is_some_and(|due| due <= now) {
                self.next_turn = self.room.turn(now);
            }
            for player in &mut self.players {
                player.update(now);
            }
        }
    }

    fn present(&self) -> Vec<&str> {
        let members = self.room.room().members().filter(|member| !member.away);
        members.map(|member| member.name.as_str()).collect()
    }

    /// Sends a plain request on a connection that is redirected. The answer comes on the first
    /// receiver, and the placement of a join on the second.
    fn ask(&self, request: Value) -> (mpsc::Receiver<Value>, mpsc::Receiver<Placement>) {
        let (place, placements) = mpsc::channel();
        let placer = Arc::new(move |placement| place.send(placement).unwrap());
        let identity = Identity::named("bot").trusted(true);
        let mut visitor = Visitor::redirected(&self.entrance, identity, placer);
        let (answer, answers) = mpsc::channel();
        let outcome = visitor.request(&pack::encode(&request), || reply_path(answer));
        assert_eq!(outcome, Ok(None));
        (answers, placements)
    }
}

fn reply_path(answers: mpsc::Sender<Value>) -> ReplyPath {
    Box::new(move |reply| answers.send(pack::decode(reply.bytes()).unwrap()).unwrap())
}

fn join_request(name: &str) -> Value {
    json!({"type": "join", "protocol": 1, "name": name})
}

/// Counts the times that it is closed.
#[derive(Clone, Default)]
struct PlainOutlet(Arc<AtomicUsize>);

impl Outlet for PlainOutlet {
    fn send(&self, _: Lane, _: &[u8]) {
        panic!("a plain client is sent only replies");
    }

    fn close(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn players_see_each_other_move_at_the_pace_of_the_given_clock() {
    let mut sim = Simulation::new();
    sim.join("Ada");
    sim.join("Bo");
    let updates = |sim: &Simulation| sim.players[1].connection.session().stats().updates;
    let before = updates(&sim);
    // A world at rest is sent less often, so Bo keeps turning round.
    for button in [Button::LEFT, Button::RIGHT].repeat(40) {
        sim.players[1].connection.session_mut().set_input(0, Input::default().with(button, true));
        sim.pass(0.25);
    }
    assert!((590..=610).contains(&(updates(&sim) - before)), "{}", updates(&sim) - before);

    let start = sim.players[1].confirmed().players[0].body;
    let jump = Input::default().with(Button::UP, true);
    sim.players[0].connection.session_mut().set_input(0, jump);
    sim.pass(0.3);
    assert_ne!(sim.players[1].confirmed().players[0].body, start);
}

#[test]
fn an_empty_room_needs_no_turn_until_something_arrives() {
    let mut sim = Simulation::new();
    assert_eq!(sim.next_turn, None);
    let answers = [0, 1].map(|_| sim.ask(json!({"type": "info"})).0);
    assert_eq!(sim.wakings.load(Ordering::Relaxed), 1);
    assert!(answers[0].try_recv().is_err());
    assert_eq!(sim.room.turn(sim.now()), None);
    assert!(answers.iter().all(|answer| answer.try_recv().unwrap()["level"] == "arena"));
}

#[test]
fn a_level_loads_with_no_thread() {
    let mut sim = Simulation::new();
    sim.join("Ada");
    let command: Command = "level meadow".parse().unwrap();
    sim.players[0].connection.session_mut().command(command);
    sim.pass(0.2);
    assert_eq!(sim.room.room().status().level, "meadow");
}

#[test]
fn a_silent_player_is_dropped_by_the_given_clock() {
    let mut sim = Simulation::new();
    sim.join("Ada");
    sim.join("Bo");
    sim.players.pop();
    sim.pass(1.0);
    assert_eq!(sim.present(), ["Ada", "Bo"]);
    sim.pass(10.0);
    assert_eq!(sim.present(), ["Ada"]);
}

#[test]
fn players_are_told_when_the_room_is_stopped() {
    let mut sim = Simulation::new();
    sim.join("Ada");
    let now = sim.now();
    sim.room.stop(now);
    sim.players[0].update(now);
    let why = sim.players[0].connection.explanation().unwrap();
    assert!(why.contains("the server was stopped"), "{why}");
}

#[test]
fn a_request_that_is_still_queued_is_answered_when_the_room_is_stopped() {
    let sim = Simulation::new();
    let (answer, _placement) = sim.ask(join_request("Ada"));
    let now = sim.now();
    sim.room.stop(now);
    assert_eq!(answer.try_recv().unwrap()["code"], "shutdown");
}

#[test]
fn applicants_are_placed_one_at_a_time_and_one_whose_placement_is_dropped_is_refused() {
    let mut sim = Simulation::new();
    let (first_answer, first_placement) = sim.ask(join_request("Ada"));
    let (second_answer, second_placement) = sim.ask(join_request("Bo"));
    sim.pass(1.0);
    assert!(first_answer.try_recv().is_err() && second_placement.try_recv().is_err());

    drop(first_placement.try_recv().unwrap());
    sim.pass(FRAME_S);
    assert_eq!(first_answer.try_recv().unwrap()["code"], "shutdown");

    second_placement.try_recv().unwrap().move_to(7401, None, |_| Ok(PlainOutlet::default()));
    sim.pass(FRAME_S);
    assert_eq!(second_answer.try_recv().unwrap()["port"], 7401);
    assert_eq!(sim.present(), ["Bo"]);
}

#[test]
fn a_moved_client_is_answered_even_after_its_outlet_has_closed() {
    let mut sim = Simulation::new();
    let (welcome, placement) = sim.ask(join_request("Ada"));
    sim.pass(FRAME_S);
    let (keep, kept) = mpsc::channel();
    let outlet = PlainOutlet::default();
    let closings = outlet.0.clone();
    placement.try_recv().unwrap().move_to(7401, None, move |ingress| {
        keep.send(ingress).unwrap();
        Ok(outlet)
    });
    sim.pass(FRAME_S);
    let (mut ingress, welcome) = (kept.try_recv().unwrap(), welcome.try_recv().unwrap());
    let mut ask = |kind: &str| {
        let request = pack::encode(&json!({"type": kind, "token": welcome["token"]}));
        let from = Identity::named("bot").trusted(true);
        let (answer, answers) = mpsc::channel();
        let request = ingress.verify(Lane::ZeroMq, &from, &request).unwrap();
        ingress.forward(request, || reply_path(answer)).unwrap();
        sim.pass(0.1);
        answers.try_recv().unwrap()
    };
    assert_eq!(ask("poll")["type"], "state");
    assert_eq!(closings.load(Ordering::Relaxed), 0);
    assert_eq!(ask("leave")["type"], "ok");
    assert_eq!(closings.load(Ordering::Relaxed), 1);
    assert_eq!(ask("poll")["code"], "bad_token");
}
