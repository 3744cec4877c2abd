//! From what a window reports of keys and the mouse to actions.
//!
//! minifb sends a key, and then the character that it types, again for each repeat. It names keys by
//! position on Windows and macOS. On X11 it names them by symbol, and for one that a US keyboard
//! lacks it sends the character alone.

use minifb::{Key, MouseButton};
use pyrotick_player::Buttons;

use super::keys::{self, Action, LETTERS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Down(Key),
    Up(Key),
    Typed(char),
}

/// What minifb does not report, or reports wrongly, and so is asked of the system.
pub(super) trait System {
    fn is_x11_key_down(&self, _keycode: u8) -> bool {
        false
    }

    /// Whether Alt is down, where Alt+F4 is left for the program to obey.
    fn is_alt_down(&self) -> bool {
        false
    }

    /// Whether the mouse's buttons are known to be up, though the window was not told.
    fn is_mouse_released(&self) -> bool {
        false
    }
}

/// The window's focus, and the mouse as minifb last heard of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WindowState {
    pub(super) has_focus: bool,
    pub(super) has_pointer: bool,
    pub(super) is_left_down: bool,
    pub(super) is_right_down: bool,
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Switch {
    Key(Key),
    /// A key of which X11 sends no release.
    Keycode(u8),
    Mouse(MouseButton),
}

#[derive(Debug, Default)]
pub(super) struct Input {
    /// What is down, and the action that it began.
    held: Vec<(Switch, Action)>,
    /// The keys among those that the system called up in the last frame.
    lifted: Vec<Switch>,
    had_focus: bool,
    /// A drag has ended outside the window, so minifb's buttons are wrong until the pointer is back.
    is_mouse_stale: bool,
    actions: Vec<Action>,
}

impl Input {
    /// The actions of one frame.
    pub(super) fn read(
        &mut self,
        events: &[Event],
        window: WindowState,
        system: &impl System,
    ) -> Vec<Action> {
        self.read_keys(events, system);
        // The system answers for now, and repeats from before the release may be queued until the next frame.
        let is_up =
            |switch| matches!(switch, Switch::Keycode(code) if !system.is_x11_key_down(code));
        let were_up = std::mem::take(&mut self.lifted);
        self.release(|switch| were_up.contains(&switch) && is_up(switch));
        self.lifted.extend(self.held.iter().map(|(switch, _)| *switch).filter(|it| is_up(*it)));
        // Another window gets the release of a key that is held as the focus leaves.
        if std::mem::replace(&mut self.had_focus, window.has_focus) && !window.has_focus {
            self.release(|switch| !matches!(switch, Switch::Mouse(_)));
        }
        self.is_mouse_stale =
            !window.has_pointer && (self.is_mouse_stale || system.is_mouse_released());
        for (mouse_button, is_down, button) in [
            (MouseButton::Left, window.is_left_down, Buttons::GRAB),
            (MouseButton::Right, window.is_right_down, Buttons::BURST),
        ] {
            if is_down && !self.is_mouse_stale {
                self.press(Switch::Mouse(mouse_button), Some(Action::Hold(button)));
            } else {
                self.release(|switch| switch == Switch::Mouse(mouse_button));
            }
        }
        std::mem::take(&mut self.actions)
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.is_held(Switch::Mouse(MouseButton::Left))
    }

    fn read_keys(&mut self, mut events: &[Event], system: &impl System) {
        while let Some(&event) = events.split_off_first() {
            match event {
                Event::Down(Key::F4) if system.is_alt_down() => self.actions.push(Action::Quit),
                Event::Down(key) => {
                    let action = keys::of_fixed_key(key).or_else(|| match events.first() {
                        Some(&Event::Typed(character)) if character.is_ascii_graphic() => {
                            events.split_off_first();
                            keys::of_character(character)
                        }
                        // With Ctrl, or in another alphabet, a key stands for its Latin letter.
                        next => {
                            let letter = LETTERS.iter().find(|letter| letter.key == key)?;
                            if let Some(Event::Typed(_)) = next {
                                events.split_off_first();
                            }
                            Some(letter.action)
                        }
                    });
                    self.press(Switch::Key(key), action);
                }
                Event::Up(key) => self.release(|switch| switch == Switch::Key(key)),
                Event::Typed(character) => self.type_alone(character),
            }
        }
    }

    /// Takes a character that came with no key of ours.
    fn type_alone(&mut self, character: char) {
        let lower = character.to_lowercase().next();
        match LETTERS.iter().find(|letter| Some(letter.cyrillic) == lower) {
            Some(letter) => self.press(Switch::Keycode(letter.x11_keycode), Some(letter.action)),
            // Its release is never known, so it can do only what may repeat.
            None => self.actions.extend(keys::of_character(character).filter(|it| it.repeats())),
        }
    }

    fn is_held(&self, switch: Switch) -> bool {
        self.held.iter().any(|(held, _)| *held == switch)
    }

    fn press(&mut self, switch: Switch, action: Option<Action>) {
        let Some(action) = action else { return };
        let is_new = !self.is_held(switch);
        self.held.extend(is_new.then_some((switch, action)));
        self.actions.extend((is_new || action.repeats()).then_some(action));
    }

    fn release(&mut self, is_up: impl Fn(Switch) -> bool) {
        while let Some(index) = self.held.iter().position(|(switch, _)| is_up(*switch)) {
            let button = self.held.remove(index).1.held_button();
            if self.held.iter().all(|(_, action)| action.held_button() != button) {
                self.actions.extend(button.map(Action::Release));
            }
        }
    }
}

#[cfg(test)]
mod tests;
