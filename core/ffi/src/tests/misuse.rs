//! Every function, with arguments at random. None may crash, or meet a panic or an overflow.

use std::ffi::{c_char, c_void};
use std::ptr;

use pyrotick::Random;

use super::*;
use crate::api::{
    actors::*, battles::*, bullets::*, effects::*, emitters::*, gpu::*, leds::*, pixels::*,
    snapshots::*, sprites::*, walls::*,
};

/// No size or capacity is larger.
const MOST: usize = 128;

struct Monkey {
    random: Random,
    worlds: [PyroWorld; 4],
    /// What the pointers of the current call point to.
    buffers: Vec<Vec<u64>>,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.random.below(all.len() as u32) as usize]
    }

    fn word(&mut self) -> u32 {
        self.pick(&[0, 0, 0, 1, 1, 2, 3, 1 << 16, 300 << 16, i32::MAX as u32, 1 << 31, u32::MAX])
    }

    /// NULL at times, and else zeros with so many random bytes at their front.
    fn buffer<T>(&mut self, random_bytes: usize) -> *mut T {
        let mut buffer = vec![0; MOST * MOST];
        bytemuck::cast_slice_mut(&mut buffer)[..random_bytes / 4].fill_with(|| self.word());
        let start = buffer.as_mut_ptr().cast();
        self.buffers.push(buffer);
        if self.random.below(8) == 0 { ptr::null_mut() } else { start }
    }
}

trait Argument {
    fn make(monkey: &mut Monkey) -> Self;
}

macro_rules! arguments {
    ($monkey:ident: $($($type:ty),+ => $value:expr;)*) => {$($(
        impl Argument for $type {
            fn make($monkey: &mut Monkey) -> Self {
                $value
            }
        }
    )+)*};
}

arguments! { monkey:
    u32 => monkey.word();
    u64 => monkey.pick(&[0, 20_000_000, u64::MAX]);
    usize => monkey.pick(&[0, 1, 8, MOST, MOST, MOST]);
    PyroTime => PyroTime { nanoseconds: Argument::make(monkey) };
    bool => monkey.word() == 0;
    PyroWorld => monkey.pick(&monkey.worlds.clone());
    PyroFixed => PyroFixed { bits: monkey.word() as i32 };
    PyroVec2 => PyroVec2 { x: Argument::make(monkey), y: Argument::make(monkey) };
    PyroRect => PyroRect { min: Argument::make(monkey), max: Argument::make(monkey) };
    PyroEmitter => PyroEmitter { effect: monkey.word(), slot: monkey.word(), generation: monkey.word() };
    *const c_char => monkey.pick(&[ptr::null(), c"".as_ptr(), c"foes".as_ptr(), c"\xff".as_ptr()]);
    *const u32 => monkey.buffer(MOST);
    *const PyroCollider, *const PyroQuery, *const PyroBlast, *const PyroUpgrade, *const PyroMuzzle, *const PyroCanvas,
    *const PyroLeds => monkey.buffer(size_of_pointee::<Self>());
    *const PyroSetup => monkey.buffer(8);
    *const PyroTiles => {
        let (tiles, cells) = (monkey.buffer::<PyroTiles>(0), monkey.buffer(MOST));
        let [columns, rows] = [0; 2].map(|_| monkey.pick(&[0, 1, 9]));
        let value = PyroTiles { cells, columns, rows, size: Argument::make(monkey), corner: Argument::make(monkey) };
        unsafe { tiles.as_mut() }.map(|tiles| *tiles = value).map_or(ptr::null(), |()| tiles)
    };
    *const PyroSource => {
        let source = monkey.buffer::<PyroSource>(0);
        let text = monkey.pick(&["", "burst = 3", "teams = ['a']", "<bulletml><action label='top'/></bulletml>"]);
        let bytes = monkey.pick(&[text.as_ptr().cast::<c_void>(), ptr::null()]);
        let value = PyroSource { bytes, emitters: monkey.pick(&[0, 0, 0, u32::MAX]), ..of_text(text) };
        unsafe { source.as_mut() }.map(|source| *source = value).map_or(ptr::null(), |()| source)
    };
}

trait Pointer {
    const SIZE: usize;
}

impl<T> Pointer for *const T {
    const SIZE: usize = size_of::<T>();
}

fn size_of_pointee<P: Pointer>() -> usize {
    P::SIZE
}

impl<T> Argument for *mut T {
    fn make(monkey: &mut Monkey) -> Self {
        monkey.buffer(0)
    }
}

impl<T> Argument for Option<&mut T> {
    fn make(monkey: &mut Monkey) -> Self {
        unsafe { monkey.buffer::<T>(0).as_mut() }
    }
}

/// Each function's name, and a call of it with so many arguments.
macro_rules! calls {
    ($($blanks:tt $($name:ident)*;)*) => {
        [$($((stringify!($name), (|monkey| calls!(@ monkey $name $blanks)) as fn(&mut Monkey) -> PyroStatus),)*)*]
    };
    (@ $monkey:ident $name:ident [$($blank:ty),*]) => {
        unsafe { ($name as unsafe extern "C" fn($($blank),*) -> PyroStatus)($(<$blank as Argument>::make($monkey)),*) }
    };
}

#[test]
fn no_arguments_make_any_function_crash() {
    let calls = calls! {
        [_] pyro_step;
        [_, _] pyro_restart pyro_advance pyro_shift_origin pyro_warnings pyro_effect_stop pyro_effect_clear
            pyro_emitter_stop pyro_set_field pyro_actor_remove pyro_bullet_remove pyro_stop_script pyro_check_script
            pyro_set_rank pyro_checksum;
        [_, _, _] pyro_create_world pyro_ticks_due pyro_world_info pyro_effect_set_gravity
            pyro_effect_set_wind pyro_effect_set_bounds pyro_emitter_position pyro_emitter_move_to pyro_emitter_teleport
            pyro_emitter_set_target pyro_emitter_set_rate pyro_emitter_set_turn pyro_emitter_set_tint
            pyro_emitter_set_scale pyro_emitter_set_speed pyro_set_tiles pyro_set_time_scale pyro_random
            pyro_actor_move_to pyro_actor_teleport pyro_actor_set_velocity pyro_actor_knock_back pyro_actor_set_facing
            pyro_actor_set_scale pyro_actor_set_tint pyro_actor_set_health pyro_actor_set_data pyro_actor_set_kind
            pyro_actor_make_invulnerable pyro_bullet_set_velocity pyro_restore pyro_effect_checksum pyro_set_leds
            pyro_atlas_size pyro_list_sprites;
        [_, _, _, _] pyro_load_rules pyro_find pyro_name pyro_fire pyro_burst
            pyro_effect_info pyro_set_tile pyro_set_colliders pyro_blast pyro_spawn pyro_actor_info pyro_nearest_actor
            pyro_actor_set_upgrade pyro_actor_grant pyro_actor_hurt pyro_save pyro_draw_leds pyro_paint_atlas;
        [_, _, _, _, _] pyro_add_built_in pyro_add_effect pyro_replace_effect
            pyro_particle_events pyro_battle_events pyro_fire_pattern pyro_shoot
            pyro_cancel_bullets pyro_start_script pyro_fit pyro_draw_xrgb pyro_draw_rgba pyro_draw_rgba_premultiplied
            pyro_draw_rgb565 pyro_draw_rgb565_be pyro_list_quads pyro_list_vertices;
        [_, _, _, _, _, _] pyro_add_script pyro_cast_ray pyro_fire_timed;
        [_, _, _, _, _, _, _] pyro_list_actors pyro_list_bullets;
    };
    let header = include_str!("../../c/include/pyrotick.h");
    assert_eq!(
        calls.len() + ["pyro_destroy_world"].len(),
        header.matches("\nPyroStatus pyro_").count()
    );

    let mut statuses = Vec::new();
    for seed in 0..60 {
        let worlds = [
            new_battle(seed, SHOOTER, &PyroSource::default()),
            new_world(seed),
            new_world(seed),
            new_world(0),
        ];
        add(worlds[1], TEXT, &PyroSource { adjustable: Flag(1), ..of_text(super::effects::BUSY) });
        ok(pyro_fire(worlds[1], 0, vec(9.0, 9.0), None));
        (0..4).for_each(|kind| ok(pyro_spawn(worlds[0], kind, vec(99.0, 99.0), None)));
        ok(pyro_destroy_world(worlds[3]));
        let mut monkey = Monkey { random: Random::new(seed), worlds, buffers: Vec::new() };
        for _ in 0..1_000 {
            let (name, call) = monkey.pick(&calls);
            let status = call(&mut monkey);
            assert!(
                status != PYRO_BUG && (status == PYRO_OK || !message().is_empty()),
                "{name}: {}",
                message()
            );
            statuses.push(status);
            monkey.buffers.clear();
            if monkey.random.below(4) == 0 {
                ok(pyro_step(monkey.pick(&worlds[..2])));
            }
        }
        assert_eq!(
            worlds.map(|world| pyro_destroy_world(world)),
            [PYRO_OK, PYRO_OK, PYRO_OK, PYRO_STALE]
        );
    }
    for status in
        [PYRO_OK, PYRO_INVALID, PYRO_STALE, PYRO_SHORT, PYRO_FULL, PYRO_BAD_FILE, PYRO_BAD_SNAPSHOT]
    {
        assert!(statuses.contains(&status), "{status:?}");
    }
}

#[test]
fn a_panic_is_a_status_and_its_world_is_refused_from_then_on() {
    let world = new_world(0);
    let status =
        crate::status::call(|| crate::platform::change(world.id, |_| panic!("on purpose")));
    assert_eq!((status, &*message()), (PYRO_BUG, "Pyrotick has a fault of its own: on purpose"));
    assert_eq!((pyro_step(world), pyro_destroy_world(world)), (PYRO_BUG, PYRO_OK));
}
