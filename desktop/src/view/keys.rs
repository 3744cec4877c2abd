//! What each key does.
//!
//! Letters and signs go by the character that a key types, so that the help is true on any layout.
//! Every action also has a key, or a button of the mouse, that is the same on all of them.

use minifb::Key;
use pyrotick_player::{Buttons, Command, TICK_RATE};

pub(super) const HELP: &str = "\
Tab, PgDn   next scene
PgUp        previous scene
Space       pause
. and ,     step on, step back
Backspace   rewind a second
S, F3       slow down
R, F5       restart
N, F6       new seed
- and +     rank of a pattern
P, F12      screenshot
drag        move the emitter
right-click fire a burst
B           fire a burst
I, F2       hide the HUD
H, F1       hide this help
Esc         quit

in a game
arrows      move
Z, Y, Ctrl  fire
X, Enter    bomb
Shift       fly slowly
drag        move or aim, and fire";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Play(Command),
    /// Holds a button for as long as the key is down.
    Hold(Buttons),
    /// Holds a game's button, and elsewhere goes this many scenes on.
    Arrow(Buttons, isize),
    /// Lets go of a button, as the last key that held it has come up.
    Release(Buttons),
    /// Goes this many scenes on.
    Skip(isize),
    Screenshot,
    ToggleHud,
    ToggleHelp,
    Quit,
}

impl Action {
    /// Whether it happens again and again while its key is held, as moving through time should.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::Play(Command::Step | Command::Rewind(_) | Command::ChangeRank(_)))
    }

    pub(super) fn held_button(self) -> Option<Buttons> {
        match self {
            Self::Hold(button) | Self::Arrow(button, _) => Some(button),
            _ => None,
        }
    }
}

/// The action of a key that is the same on every layout.
pub(super) fn of_fixed_key(key: Key) -> Option<Action> {
    Some(match key {
        Key::LeftCtrl | Key::RightCtrl => Action::Hold(Buttons::FIRE),
        Key::Enter => Action::Hold(Buttons::BOMB),
        Key::LeftShift | Key::RightShift => Action::Hold(Buttons::SLOW),
        Key::Up => Action::Hold(Buttons::UP),
        Key::Down => Action::Hold(Buttons::DOWN),
        Key::Left => Action::Arrow(Buttons::LEFT, -1),
        Key::Right => Action::Arrow(Buttons::RIGHT, 1),
        Key::Tab | Key::PageDown => Action::Skip(1),
        Key::PageUp => Action::Skip(-1),
        Key::Space => Action::Play(Command::TogglePause),
        Key::Backspace => Action::Play(Command::Rewind(TICK_RATE)),
        Key::F1 => Action::ToggleHelp,
        Key::F2 => Action::ToggleHud,
        Key::F3 => Action::Play(Command::SlowDown),
        Key::F5 => Action::Play(Command::Restart),
        Key::F6 => Action::Play(Command::Reseed),
        Key::F12 => Action::Screenshot,
        Key::Escape => Action::Quit,
        _ => return None,
    })
}

pub(super) fn of_character(character: char) -> Option<Action> {
    Some(match character {
        '.' => Action::Play(Command::Step),
        ',' => Action::Play(Command::Rewind(1)),
        '-' => Action::Play(Command::ChangeRank(-1)),
        // On many layouts `+` is the shifted `=`.
        '+' | '=' => Action::Play(Command::ChangeRank(1)),
        _ => LETTERS.iter().find(|letter| letter.latin == character.to_ascii_lowercase())?.action,
    })
}

/// A letter that does something, and the key that has it on a US keyboard.
pub(super) struct Letter {
    latin: char,
    pub(super) key: Key,
    /// What that key types on a Russian keyboard, which has both letters printed on it.
    pub(super) cyrillic: char,
    pub(super) x11_keycode: u8,
    pub(super) action: Action,
}

const fn letter(latin: char, key: Key, cyrillic: char, x11_keycode: u8, action: Action) -> Letter {
    Letter { latin, key, cyrillic, x11_keycode, action }
}

pub(super) const LETTERS: &[Letter] = &[
    letter('b', Key::B, 'и', 56, Action::Hold(Buttons::BURST)),
    letter('h', Key::H, 'р', 43, Action::ToggleHelp),
    letter('i', Key::I, 'ш', 31, Action::ToggleHud),
    letter('n', Key::N, 'т', 57, Action::Play(Command::Reseed)),
    letter('p', Key::P, 'з', 33, Action::Screenshot),
    letter('r', Key::R, 'к', 27, Action::Play(Command::Restart)),
    letter('s', Key::S, 'ы', 39, Action::Play(Command::SlowDown)),
    letter('x', Key::X, 'ч', 53, Action::Hold(Buttons::BOMB)),
    // Y is beside X on a QWERTZ keyboard.
    letter('y', Key::Y, 'н', 29, Action::Hold(Buttons::FIRE)),
    letter('z', Key::Z, 'я', 52, Action::Hold(Buttons::FIRE)),
];
