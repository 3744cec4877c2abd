//! What each key does.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{InputCallback, Key, Window};
use pyrotick_player::{Buttons, Command, TICK_RATE};

pub(super) const HELP: &str = "\
Tab, PgDn   next scene
PgUp        previous scene
Space       pause
. and ,     step on, step back
Backspace   rewind a second
S           slow down
R           restart
N           new seed
- and +     rank of a pattern
P           screenshot
drag        move the emitter
right, B    fire a burst
I           hide the HUD
H           hide this help
Esc         quit

in the game
arrows      move
Z           fire
X           bomb
Shift       fly slowly
drag        move and fire";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play(Command),
    /// A button has gone down, or up.
    Button(Buttons, bool),
    /// An arrow has: it flies a game's ship, and else goes this many scenes on.
    Arrow(Buttons, bool, isize),
    /// Goes this many scenes on.
    Skip(isize),
    Screenshot,
    ToggleHud,
    ToggleHelp,
    Quit,
}

fn action(key: Key, is_down: bool) -> Option<Action> {
    Some(match key {
        Key::B => Action::Button(Buttons::BURST, is_down),
        // Y is where Z would be on a QWERTZ keyboard.
        Key::Z | Key::Y => Action::Button(Buttons::FIRE, is_down),
        Key::X => Action::Button(Buttons::BOMB, is_down),
        Key::LeftShift | Key::RightShift => Action::Button(Buttons::SLOW, is_down),
        Key::Up => Action::Button(Buttons::UP, is_down),
        Key::Down => Action::Button(Buttons::DOWN, is_down),
        Key::Left => Action::Arrow(Buttons::LEFT, is_down, -1),
        Key::Right => Action::Arrow(Buttons::RIGHT, is_down, 1),
        _ if !is_down => return None,
        Key::Tab | Key::PageDown => Action::Skip(1),
        Key::PageUp => Action::Skip(-1),
        Key::Space => Action::Play(Command::TogglePause),
        Key::Period => Action::Play(Command::Step),
        Key::Comma => Action::Play(Command::Rewind(1)),
        Key::Backspace => Action::Play(Command::Rewind(TICK_RATE)),
        Key::S => Action::Play(Command::SlowDown),
        Key::R => Action::Play(Command::Restart),
        Key::N => Action::Play(Command::Reseed),
        Key::Minus | Key::NumPadMinus => Action::Play(Command::ChangeRank(-1)),
        Key::Equal | Key::NumPadPlus => Action::Play(Command::ChangeRank(1)),
        Key::P | Key::F12 => Action::Screenshot,
        Key::I => Action::ToggleHud,
        Key::H | Key::F1 => Action::ToggleHelp,
        Key::Escape | Key::Q => Action::Quit,
        _ => return None,
    })
}

/// A queue of key events. Polling would lose a tap that is shorter than a frame.
pub(super) struct Keyboard(Receiver<Action>);

impl Keyboard {
    pub(super) fn attach(window: &mut Window) -> Self {
        let (sender, receiver) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self(receiver)
    }

    /// What has been asked for since the last call.
    pub(super) fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.try_iter()
    }
}

struct Listener(Sender<Action>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        if let Some(action) = action(key, is_down) {
            // Nobody listens once the viewer has quit.
            _ = self.0.send(action);
        }
    }
}
