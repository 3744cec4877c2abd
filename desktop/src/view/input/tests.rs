//! The events here are those that minifb's source sends on each system.

use pyrotick_player::Command;

use super::Event::{Down, Typed, Up};
use super::*;

/// A window with the focus and the pointer, on a system where the test says what is down.
struct Desk {
    input: Input,
    window: WindowState,
    system: Pretence,
}

#[derive(Default)]
struct Pretence {
    keycodes: Vec<u8>,
    is_alt_down: bool,
    is_mouse_released: bool,
}

impl System for Pretence {
    fn is_x11_key_down(&self, keycode: u8) -> bool {
        self.keycodes.contains(&keycode)
    }

    fn is_alt_down(&self) -> bool {
        self.is_alt_down
    }

    fn is_mouse_released(&self) -> bool {
        self.is_mouse_released
    }
}

impl Desk {
    fn new() -> Self {
        let window = WindowState { has_focus: true, has_pointer: true, ..WindowState::default() };
        Self { input: Input::default(), window, system: Pretence::default() }
    }

    fn frame(&mut self, events: &[Event]) -> Vec<Action> {
        self.input.read(events, self.window, &self.system)
    }
}

#[test]
fn a_button_is_held_until_the_last_of_its_keys_is_up() {
    let mut desk = Desk::new();
    // This is the left Shift on macOS, which reports every modifier whenever one changes.
    let left_shift = [Up(Key::LeftCtrl), Down(Key::LeftShift), Up(Key::RightShift)];
    assert_eq!(desk.frame(&left_shift), [Action::Hold(Buttons::SLOW)]);
    desk.frame(&[Down(Key::Z), Typed('Z'), Down(Key::Y), Typed('Y')]);
    assert_eq!(desk.frame(&left_shift), []);
    assert_eq!(desk.frame(&[Up(Key::Y)]), []);
    assert_eq!(desk.frame(&[Up(Key::Z)]), [Action::Release(Buttons::FIRE)]);

    // The mouse's right button is up all the while.
    assert_eq!(desk.frame(&[Down(Key::B), Typed('b')]), [Action::Hold(Buttons::BURST)]);
    assert_eq!(desk.frame(&[]), []);
}

#[test]
fn a_held_key_is_one_press_unless_it_moves_through_time_or_ranks() {
    for (key, character, count) in [
        (Key::P, 'p', 1),
        (Key::Space, ' ', 1),
        (Key::H, 'h', 1),
        (Key::I, 'i', 1),
        (Key::R, 'r', 1),
        (Key::N, 'n', 1),
        (Key::S, 's', 1),
        (Key::Tab, '\t', 1),
        (Key::Period, '.', 22),
        (Key::Backspace, '\u{8}', 22),
        (Key::NumPadPlus, '+', 22),
    ] {
        let (mut desk, press) = (Desk::new(), [Down(key), Typed(character)]);
        assert_eq!((0..22).flat_map(|_| desk.frame(&press)).count(), count, "{key:?}");
        desk.frame(&[Up(key)]);
        assert_eq!(desk.frame(&press).len(), 1, "{key:?}");
    }
}

#[test]
fn keys_that_are_named_by_position_do_what_is_printed_on_them() {
    let rank = |tenths| Some(Action::Play(Command::ChangeRank(tenths)));
    for (layout, key, character, action) in [
        ("French", Key::Q, 'a', None),
        ("French", Key::A, 'q', None),
        ("French", Key::W, 'z', Some(Action::Hold(Buttons::FIRE))),
        ("French", Key::M, ',', Some(Action::Play(Command::Rewind(1)))),
        ("French", Key::Comma, '.', Some(Action::Play(Command::Step))),
        ("French", Key::Key6, '-', rank(-1)),
        ("German", Key::RightBracket, '+', rank(1)),
        ("German", Key::Slash, '-', rank(-1)),
        ("German", Key::Minus, 'ß', None),
        ("Dvorak", Key::R, 'p', Some(Action::Screenshot)),
        ("Russian", Key::P, 'з', Some(Action::Screenshot)),
        ("Russian", Key::Q, 'й', None),
        ("Russian", Key::Slash, '.', Some(Action::Play(Command::Step))),
        ("Greek", Key::P, 'π', Some(Action::Screenshot)),
        ("any, with Ctrl", Key::X, '\u{18}', Some(Action::Hold(Buttons::BOMB))),
    ] {
        let actions = Desk::new().frame(&[Down(key), Typed(character)]);
        assert_eq!(actions, action.as_slice(), "{layout}: {character}");
    }
}

#[test]
fn characters_that_x11_sends_alone_act_and_are_released() {
    let mut desk = Desk::new();
    assert_eq!(
        desk.frame(&[Down(Key::LeftShift), Typed('+'), Up(Key::LeftShift)])[1],
        Action::Play(Command::ChangeRank(1))
    );
    desk.system.keycodes = vec![33, 52];
    let actions = desk.frame(&[Typed('Я'), Typed('з')]);
    assert_eq!(actions, [Action::Hold(Buttons::FIRE), Action::Screenshot]);
    assert_eq!(desk.frame(&[Typed('з')]), []);
    desk.system.keycodes.clear();
    assert_eq!(desk.frame(&[]), []);
    assert_eq!(
        desk.frame(&[Typed('з')]),
        [Action::Release(Buttons::FIRE)],
        "a late repeat is no press"
    );
    assert_eq!(desk.frame(&[Typed('з')]), [Action::Screenshot]);
}

#[test]
fn keys_are_released_when_the_focus_leaves() {
    let mut desk = Desk::new();
    desk.frame(&[Down(Key::Left), Down(Key::P), Typed('p')]);
    desk.window.has_focus = false;
    assert_eq!(desk.frame(&[]), [Action::Release(Buttons::LEFT)]);
    desk.window.has_focus = true;
    assert_eq!(desk.frame(&[Down(Key::P), Typed('p')]), [Action::Screenshot]);
}

#[test]
fn a_drag_ends_outside_the_window_though_windows_does_not_say_so() {
    let mut desk = Desk::new();
    desk.window.is_left_down = true;
    assert_eq!(desk.frame(&[]), [Action::Hold(Buttons::GRAB)]);
    desk.window.has_pointer = false;
    assert_eq!(desk.frame(&[]), []);
    desk.system.is_mouse_released = true;
    assert_eq!(desk.frame(&[]), [Action::Release(Buttons::GRAB)]);
    // A click on another window is no new drag.
    desk.system.is_mouse_released = false;
    assert_eq!(desk.frame(&[]), []);
    desk.window.has_pointer = true;
    assert_eq!(desk.frame(&[]), [Action::Hold(Buttons::GRAB)]);
}

#[test]
fn f4_quits_only_with_alt() {
    let mut desk = Desk::new();
    assert_eq!(desk.frame(&[Down(Key::F4), Up(Key::F4)]), []);
    desk.system.is_alt_down = true;
    assert_eq!(desk.frame(&[Down(Key::F4)]), [Action::Quit]);
}
