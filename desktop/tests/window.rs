//! The real window under Xvfb, driven by xdotool. Run it with `cargo test --test window`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

const SCREEN: [usize; 2] = [1_000, 800];

/// Ends the process when a test does, even by a panic.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A viewer alone on a screen, with its window at the top left.
struct Session {
    viewer: Process,
    _server: Process,
    folder: TempDir,
    display: String,
    window: String,
}

#[derive(PartialEq)]
struct Picture(Vec<u32>);

impl Picture {
    fn at(&self, x: usize, y: usize) -> u32 {
        self.0[y * SCREEN[0] + x]
    }

    fn count(&self, color: u32) -> usize {
        self.0.iter().filter(|&&pixel| pixel == color).count()
    }
}

impl Session {
    /// Opens `source`, beside a file `mine.toml` that holds `text`.
    fn open(source: &str, text: &str) -> Self {
        Self::with_layout("us", source, text)
    }

    fn with_layout(layout: &str, source: &str, text: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("mine.toml"), text).unwrap();
        let screen = format!("{}x{}x24", SCREEN[0], SCREEN[1]);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-nocursor",
            "-noreset",
            "-screen",
            "0",
            &screen,
            "-fbdir",
        ]);
        let mut server = Process(
            server.arg(folder.path()).stdout(Stdio::piped()).spawn().expect("install Xvfb"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");

        let is_set = Command::new("setxkbmap").args(["-display", &display, layout]).status();
        assert!(is_set.expect("install setxkbmap").success());

        let mut viewer = Command::new(env!("CARGO_BIN_EXE_pyrotick"));
        // Ubuntu sets this, whether or not that input method is running.
        viewer.env("XMODIFIERS", "@im=ibus");
        viewer.stderr(fs::File::create(folder.path().join("stderr")).unwrap());
        viewer
            .args(["view"].into_iter().chain(source.split(' ')))
            .current_dir(&folder)
            .env("DISPLAY", &display);
        let viewer = Process(viewer.spawn().unwrap());
        let mut session = Self { viewer, _server: server, folder, display, window: String::new() };
        session.until("the window opens", |_| {
            !session.xdotool("search --name .-.Pyrotick").is_empty()
        });
        session.window = session.xdotool("search --name .-.Pyrotick");
        session
            .xdotool(&format!("windowmove --sync {0} 0 0 windowfocus --sync {0}", session.window));
        session.until("the HUD shows", |picture| picture.count(TEXT) > 300);
        session
    }

    /// Waits for the viewer to end well, and returns its `mine.replay`, which has to pass `check`.
    fn checked_recording(&mut self) -> PathBuf {
        assert!(self.viewer.0.wait().unwrap().success());
        let replay = self.folder.path().join("mine.replay");
        let check = Command::new(env!("CARGO_BIN_EXE_pyrotick")).arg("check").arg(&replay).status();
        assert!(check.unwrap().success());
        replay
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("install xdotool").stdout).unwrap().trim().into()
    }

    /// Taps each key more briefly than a frame lasts.
    fn keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 0 {keys}"));
    }

    fn save(&self, text: &str) {
        fs::write(self.folder.path().join("mine.toml"), text).unwrap();
    }

    /// Xvfb keeps its screen in a file, whose pixels come last.
    fn picture(&self) -> Picture {
        let bytes = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let pixels = bytes[bytes.len() - 4 * SCREEN[0] * SCREEN[1]..].as_chunks().0;
        Picture(pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect())
    }

    fn until(&self, what: &str, is_so: impl Fn(&Picture) -> bool) -> Picture {
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            let picture = self.picture();
            if is_so(&picture) {
                return picture;
            }
            assert!(Instant::now() < deadline, "waited in vain until {what}");
            sleep(Duration::from_millis(20));
        }
    }

    /// The picture, once it has stopped changing.
    fn still(&self) -> Picture {
        self.until("the picture is still", |before| {
            sleep(Duration::from_millis(300));
            *before == self.picture()
        })
    }

    fn stderr(&self) -> String {
        fs::read_to_string(self.folder.path().join("stderr")).unwrap()
    }

    /// Quits, so that every key before has been obeyed.
    fn quit(&mut self) {
        self.keys("Escape");
        assert!(self.viewer.0.wait().unwrap().success());
    }

    fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window))
    }
}

const TEXT: u32 = 0xd8dee9;
const CAUTION: u32 = 0xffc857;
const TROUBLE: u32 = 0xff6b6b;

/// A square of 40 px that stays where its emitter is.
fn block(color: &str) -> String {
    format!("rate = 60\nspeed = 0\nlife = 0.2\nsize = 40\nshape = 'square'\ncolor = '{color}'")
}

#[test]
fn keys_pause_step_rewind_restart_reseed_and_take_a_screenshot() {
    let session =
        Session::open("mine.toml", "burst = 1\nlife = 99\nspeed = 600\nsize = 10\ncolor = '#0f0'");
    session.keys("i space r period period period");
    let third_tick = session.until("the dot has flown 30 px", |picture| {
        let is_lit = |angle: f64| {
            picture.at((400.0 + 30.0 * angle.cos()) as usize, (300.0 + 30.0 * angle.sin()) as usize)
                == 0x00ff00
        };
        picture.count(TEXT) == 0 && (0..63).any(|step| is_lit(f64::from(step) / 10.0))
    });
    assert!(session.still() == third_tick);
    session.keys("period");
    session.until("a step moves it", |picture| *picture != third_tick);
    session.keys("comma");
    session.until("a step back returns it", |picture| *picture == third_tick);
    session.keys("BackSpace");
    session.until("a rewind goes back to the start", |picture| picture.count(0x00ff00) == 0);
    session.keys("r period period period");
    session.until("a restart repeats it", |picture| *picture == third_tick);
    session.keys("n period period period");
    session.until("a new seed does not", |picture| {
        *picture != third_tick && picture.count(0x00ff00) > 40
    });

    session.keys("p p");
    session
        .until("both screenshots are saved", |_| session.folder.path().join("mine-2.png").exists());
    let file = BufReader::new(fs::File::open(session.folder.path().join("mine-1.png")).unwrap());
    let mut saved = vec![0; 4 * 800 * 600];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut saved).unwrap();
    let green = saved.as_chunks().0.iter().filter(|&&pixel| pixel == [0, 255, 0, 255]).count();
    assert_eq!(green, session.still().count(0x00ff00));
}

#[test]
fn a_texture_is_loaded_whenever_it_is_saved() {
    let session =
        Session::open("mine.toml", &block("#fff").replace("shape = 'square'", "texture = 'a.png'"));
    session.until("the warning shows", |picture| picture.count(CAUTION) > 100);
    for color in [0x00ff00_u32, 0x0000ff] {
        let mut encoder =
            png::Encoder::new(fs::File::create(session.folder.path().join("a.png")).unwrap(), 1, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&color.to_be_bytes()[1..]).unwrap();
        session.until("it shows", |picture| {
            picture.at(400, 300) == color && picture.count(CAUTION) == 0
        });
    }
}

#[test]
fn keys_change_the_scene_show_help_and_quit() {
    let mut session = Session::open("radial", "");
    session.until("white discs fly", |picture| picture.count(0xffffff) > 500);
    session.keys("Tab");
    session.until("the next scene shows", |_| session.title() == "snow - Pyrotick");
    session.keys("Prior i h");
    session.until("the help shows", |picture| {
        picture.count(TEXT) > 1_500 && session.title() == "radial - Pyrotick"
    });
    session.keys("Escape");
    assert!(session.viewer.0.wait().unwrap().success());
}

#[test]
fn the_mouse_drags_and_bursts_and_the_picture_follows_a_resize() {
    let session = Session::open("mine.toml", &block("#00f"));
    session.xdotool("mousemove 600 450 mousedown 1");
    session.until("the emitter is grabbed", |picture| {
        picture.at(600, 450) == 0xff && picture.at(400, 300) == 0
    });
    session.xdotool("mousemove 200 500");
    session.until("it is dragged", |picture| {
        picture.at(200, 500) == 0xff && picture.at(600, 450) == 0
    });
    session.xdotool("mouseup 1 sleep 0.2 mousemove 700 200 sleep 0.2 key space key b key period");
    session.until("a burst shows", |picture| {
        picture.at(700, 200) == 0xff && picture.at(200, 500) == 0xff
    });
    session.xdotool(&format!("windowsize {} 400 300", session.window));
    session.until("all is half as large", |picture| {
        picture.at(100, 250) == 0xff && picture.count(0xff) == 2 * 20 * 20
    });
}

#[test]
fn a_save_reloads_and_a_broken_one_keeps_the_last_good_effect() {
    let session = Session::open("mine.toml", &block("#00f"));
    session.save(&block("#0f0"));
    session.until("the new colour shows", |picture| picture.at(400, 300) == 0x00ff00);
    session.save("rate = fast");
    let broken = session.until("the error shows", |picture| picture.count(TROUBLE) > 200);
    assert_eq!(broken.at(400, 300), 0x00ff00);
    session.save(&block("#ff0"));
    session.until("it is mended", |picture| {
        picture.at(400, 300) == 0xffff00 && picture.count(TROUBLE) == 0
    });
}

#[test]
fn keys_fly_the_ship_and_the_recording_plays_in_a_window() {
    /// The ring round the hitbox, which shows while the ship flies slowly.
    const HITBOX: u32 = 0xff2860;
    let is_in_the_corner =
        |picture: &Picture| (16..32).any(|x| (482..498).any(|y| picture.at(x, y) == HITBOX));

    let mut session = Session::open("shooter --record mine.replay", "");
    session.keys("i");
    session.xdotool("keydown z keydown Left keydown Down keydown Shift_L");
    session.until("the ship has flown slowly to the bottom left", is_in_the_corner);
    // It stays a while, so that a busy machine cannot miss it in the replay.
    session.xdotool("sleep 1 keyup Shift_L keyup z keyup Left keyup Down");
    session.until("its hitbox is hidden", |picture| !is_in_the_corner(picture));
    assert_eq!(session.title(), "shooter - Pyrotick", "the arrows changed no scene");
    session.keys("x comma comma period Escape");
    let replay = session.checked_recording();
    let watching = Session::open(replay.to_str().unwrap(), "");
    watching.keys("i");
    watching.until("the replay flies there too", is_in_the_corner);
}

#[test]
fn ctrl_c_in_the_terminal_saves_the_recording() {
    let mut session = Session::open("shooter --record mine.replay", "");
    let interrupt = format!("kill -INT {}", session.viewer.0.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    session.checked_recording();
}

const JADE: u32 = 0x22e6a0;

/// A bullet that stands still after ten ticks, 200 px times the rank from the shooter, and soon ends.
const RANKED: &str = r#"<bulletml frame="800x600" origin="400,300"><action label="top"><fire>
    <speed>20 * $rank</speed><bullet label="jade sun"><action><wait>9</wait>
    <changeSpeed><speed>0</speed><term>1</term></changeSpeed><wait>40</wait><vanish/>
    </action></bullet></fire></action></bulletml>"#;

#[test]
fn a_pattern_aims_at_the_mouse_follows_the_rank_keys_restarts_and_reloads() {
    let session = Session::open("mine.toml", RANKED);
    session.xdotool("mousemove 780 300");
    session.until("it is fired to the right", |picture| picture.at(500, 307) == JADE);
    session.keys("equal equal equal minus");
    session.until("it is fired farther", |picture| picture.at(540, 307) == JADE);
    session.save(&RANKED.replace("jade", "amber"));
    session.until("it has changed colour", |picture| picture.at(540, 307) == 0xffa51f);
}

#[test]
fn a_sandbox_fires_at_the_mouse_and_reloads_with_the_script_that_it_names() {
    let rules = "teams = ['foes']
        bullet.orb = { team = 'foes', coats = { shape = 'square', size = 20, color = '#0f0' } }
        actor.boss = { team = 'foes', script = { file = 'a.xml', bullets = ['orb'] } }";
    let stream = |speed| {
        let fire = format!("<fire><speed>{speed}</speed><bullet/></fire>");
        format!("<bulletml><action label='top'>{fire}<wait>1</wait></action></bulletml>")
    };
    let session = Session::open("mine.toml", &block("#00f"));
    session.save(rules);
    session.until("it says what is missing", |picture| picture.count(TROUBLE) > 200);
    session.xdotool("mousemove 780 180");
    fs::write(session.folder.path().join("a.xml"), stream(8)).unwrap();
    session.until("it fires to the right", |picture| picture.at(700, 180) == 0x00ff00);
    session.save(&rules.replace("#0f0", "#ff0"));
    session.until("it has changed colour", |picture| picture.at(700, 180) == 0xffff00);
}

#[test]
fn keys_fly_the_arenas_ship_into_a_corner() {
    const HULL: u32 = 0xeaf7ff;
    let session = Session::open("arena", "");
    session.keys("i");
    session.xdotool("keydown Down sleep 1 keydown Left");
    session.until("it has slid along the wall", |picture| {
        (30..50).any(|x| (492..510).any(|y| picture.at(x, y) == HULL))
    });
    session.xdotool("keyup Down keyup Left");
    assert_eq!(session.title(), "arena - Pyrotick", "the arrows changed no scene");
}

/// Keys are given by their X11 codes, which are places on the keyboard.
#[test]
fn keys_do_what_is_printed_on_them_and_a_held_one_is_one_press() {
    const P: u8 = 33;
    const Q_AND_A: &str = "24 38";
    for (layout, plus, minus) in
        [("us", "21", "20"), ("de", "35", "61"), ("fr", "50+21", "15"), ("ru", "50+21", "20")]
    {
        let mut session = Session::with_layout(layout, "mine.toml", RANKED);
        session.xdotool("mousemove 780 300");
        session.keys(&format!("{Q_AND_A} {plus} {plus} {plus} {minus}"));
        session.until(&format!("{layout} has changed the rank"), |picture| {
            picture.at(540, 307) == JADE
        });
        // The server repeats a key after 0.66 seconds. It is let go only once it has been obeyed.
        session.xdotool(&format!("keydown {P} sleep 1.5"));
        session.until("a screenshot is saved", |_| session.stderr().contains("saved"));
        session.xdotool(&format!("keyup {P}"));
        session.quit();
        assert_eq!(session.stderr(), "saved mine-1.png\n", "{layout}");
    }
}

#[test]
fn warnings_and_troubles_show_together_and_each_is_printed_once() {
    let pattern = r#"<bulletml><action label="top"><repeat><times>9999</times><action>
        <fire><speed>1/0</speed><bullet/></fire><wait>1</wait></action></repeat></action></bulletml>"#;
    let mut session = Session::open("mine.toml --capacity 30", pattern);
    let caution_rows = |picture: &Picture| {
        picture.0.chunks(SCREEN[0]).filter(|row| row.contains(&CAUTION)).count()
    };
    // A line of text is at most 13 rows high.
    session.until("both troubles show", |picture| {
        caution_rows(picture) > 13 && session.stderr().contains("capacity of 30 bullets")
    });
    session.keys("space period period r period period");
    session.save("[layer]\nsway = { width = 1 }\n[layer]\ntexture = 'none.png'");
    session.until("both warnings show", |picture| {
        caution_rows(picture) > 26 && session.stderr().contains("none.png")
    });
    session.quit();
    let said = session.stderr();
    for words in ["division by zero", "capacity of 30 bullets", "not TOML", "none.png"] {
        assert_eq!(said.matches(words).count(), 1, "{said}");
    }
}
