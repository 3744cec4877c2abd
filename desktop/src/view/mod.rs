//! The window: turns keys into commands and time into ticks, and shows the pixels.

mod input;
mod keys;
mod platform;
mod playlist;
mod troubles;
mod window;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use minifb::Window;
use pyrotick::Color;
use pyrotick_formats::Error;
use pyrotick_player::export::write_png;
use pyrotick_player::{Corner, Overlay, Painter, Player, Source};

use self::keys::{Action, HELP};
use self::playlist::Playlist;
use self::troubles::Told;
use self::window::Controls;
use crate::arguments::View;
use crate::failure::{Failure, Outcome, say};
use crate::recorder::Recorder;
use crate::{files, interrupt, output};

const TEXT: Color = Color::hex(0xd8dee9);
const TROUBLE: Color = Color::hex(0xff6b6b);
const CAUTION: Color = Color::hex(0xffc857);
const NOTICE_TIME: Duration = Duration::from_secs(4);

pub(crate) fn run(view: &View) -> Outcome {
    let mut playlist = Playlist::starting_at(&view.source, view.play.pictures());
    let player = Player::new(playlist.load()?, view.play.options_on(view.leds, view.background))?;
    let recorder = Recorder::new(view.record.as_deref(), player.source())?;
    recorder.catch_interruptions()?;
    let (window, controls) = window::open(player.scene().frame())?;
    let mut viewer = Viewer {
        window,
        controls,
        player,
        playlist,
        painter: Painter::new(view.background),
        pixels: Vec::new(),
        title: String::new(),
        told: Told::default(),
        shows_hud: true,
        shows_help: false,
        notice: ("H or F1 shows the keys".into(), Instant::now()),
        step_seconds: 0.0,
        draw_seconds: 0.0,
    };
    let outcome = viewer
        .run(|ticks| interrupt::is_requested() || view.ticks.is_some_and(|limit| ticks >= limit));
    recorder.save(|| viewer.player.replay()).and(outcome)
}

struct Viewer {
    window: Window,
    controls: Controls,
    player: Player,
    playlist: Playlist,
    painter: Painter,
    pixels: Vec<u32>,
    title: String,
    told: Told,
    shows_hud: bool,
    shows_help: bool,
    /// A line that shows for a while, and since when.
    notice: (String, Instant),
    step_seconds: f64,
    draw_seconds: f64,
}

impl Viewer {
    fn run(&mut self, is_over_after: impl Fn(u64) -> bool) -> Outcome {
        let (mut last_frame, mut ticks) = (Instant::now(), 0);
        while self.window.is_open() && !is_over_after(ticks) {
            let actions = self.controls.actions(&mut self.window);
            self.follow_pointer();
            for action in actions {
                if action == Action::Quit {
                    return Ok(());
                }
                self.act(action);
            }
            if self.playlist.has_changed() {
                self.load(Player::edit);
            }
            let now = Instant::now();
            ticks += u64::from(self.advance(now - last_frame));
            last_frame = now;
            self.show()?;
        }
        Ok(())
    }

    fn size(&self) -> [usize; 2] {
        <[usize; 2]>::from(self.window.get_size()).map(|side| side.max(1))
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Play(command) => self.player.obey(command),
            Action::Arrow(_, count) if !self.player.is_game() => self.act(Action::Skip(count)),
            Action::Hold(button) | Action::Arrow(button, _) => {
                self.player.set_buttons(button, true)
            }
            Action::Release(button) => self.player.set_buttons(button, false),
            Action::Skip(count) => {
                self.playlist.skip(count);
                self.load(Player::load);
            }
            Action::ToggleHud => self.shows_hud = !self.shows_hud,
            Action::ToggleHelp => self.shows_help = !self.shows_help,
            Action::Screenshot => {
                let line = match self.take_screenshot() {
                    Ok(path) => format!("saved {}", path.display()),
                    Err(Failure::Error(message)) => format!("error: {message}"),
                    Err(_) => return,
                };
                say(&line);
                self.notice = (line, Instant::now());
            }
            Action::Quit => {}
        }
    }

    fn load(&mut self, how: fn(&mut Player, Result<Source, Error>)) {
        how(&mut self.player, self.playlist.load());
        match self.player.error() {
            Some(error) => say(format_args!("error: {error}")),
            None => self.told = Told::default(),
        }
    }

    fn follow_pointer(&mut self) {
        let camera = self.painter.camera(self.player.scene(), self.size());
        let pointer = self.controls.pointer(&self.window);
        self.player.point_at(pointer.map(|pointer| camera.to_world(pointer)));
    }

    /// The lines at the foot of the window. Troubles that are new go to the terminal too.
    fn messages(&mut self) -> Vec<(String, Color)> {
        let (source, troubles) = (self.player.source(), self.player.scene().troubles());
        for trouble in self.told.news(&troubles) {
            say(format_args!("warning: {}: {trouble}", source.name()));
        }
        let mut messages = Vec::new();
        if self.shows_hud {
            if self.notice.1.elapsed() < NOTICE_TIME {
                messages.push((self.notice.0.clone(), TEXT));
            }
            let lines = troubles::lines(source.warnings(), &troubles);
            messages.extend(lines.into_iter().map(|line| (line, CAUTION)));
        }
        messages.extend(self.player.error().map(|error| (format!("error: {error}"), TROUBLE)));
        messages
    }

    fn advance(&mut self, elapsed: Duration) -> u32 {
        let start = Instant::now();
        let ticks = self.player.advance(elapsed.as_secs_f64());
        if ticks > 0 {
            smooth(&mut self.step_seconds, start.elapsed() / ticks);
        }
        ticks
    }

    fn show(&mut self) -> Outcome {
        let size @ [width, height] = self.size();
        self.pixels.resize(width * height, 0);
        let start = Instant::now();
        self.painter.xrgb(self.player.scene(), self.player.fraction(), &mut self.pixels, size);
        smooth(&mut self.draw_seconds, start.elapsed());

        let messages = self.messages();
        let mut overlay = Overlay::new(&mut self.pixels, size);
        if self.shows_hud {
            overlay.panel(
                Corner::TopLeft,
                &self.player.hud(self.step_seconds, self.draw_seconds),
                TEXT,
            );
        }
        if self.shows_help {
            overlay.panel(Corner::TopRight, HELP, TEXT);
        }
        overlay.paragraphs(Corner::BottomLeft, &messages);

        let title = format!("{} - Pyrotick", self.player.source().name());
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let shown = self.window.update_with_buffer(&self.pixels, width, height);
        shown.map_err(|error| Failure::Error(format!("the window cannot be drawn: {error}")))
    }

    /// Saves the scene, without text, under a name that no file has yet.
    fn take_screenshot(&mut self) -> Outcome<PathBuf> {
        let size = self.size();
        let mut rgba = vec![0; 4 * size[0] * size[1]];
        self.painter.rgba(self.player.scene(), self.player.fraction(), &mut rgba, size);
        let stem = files::stem(Path::new(self.player.source().name()));
        let mut names = (1_u64..).map(|number| PathBuf::from(format!("{stem}-{number}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        output::write(&path, &[], |out| write_png(out, size, false, &rgba))?;
        Ok(path)
    }
}

/// Moves a running average, so that the HUD can be read.
fn smooth(average: &mut f64, sample: Duration) {
    *average += (sample.as_secs_f64() - *average) / 10.0;
}
