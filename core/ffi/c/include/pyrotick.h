// Pyrotick: 2D particles and bullet hell, with the same bits on every target.
// This file is generated from the library's source. Its licence is MIT or Apache-2.0.
//
// Statuses. A call that can fail returns a PyroStatus, and pyro_message tells why. Nothing unwinds or aborts.
//
// Pointers. NULL gives PYRO_INVALID, unless a function allows it or its array is empty. Any other pointer has to be
// to as much memory as you say. None is kept after its call, except for a world's memory and files on bare metal.
// Text is UTF-8. What the library gives lasts until the same thread's next call that fails or gives text.
//
// Structs. One that is followed by a size can grow at its end, so pass its sizeof, and start it as all zeros. Zero
// is the default of every field. The other structs never change.
//
// Lists. A function that fills an array takes its capacity in items, and counts all that there are. If those are
// more, it fills what it can and gives PYRO_SHORT. To only count, pass NULL and 0.
//
// Threads. Any function can be called from any thread. Those that only read a world, as all drawing but that of LEDs
// does, run side by side. Those that change it wait their turn. On bare metal, make one call at a time.
//
// Units. Lengths are px, with x to the right and y down. Angles are degrees, clockwise from the right.

#ifndef PYROTICK_H
#define PYROTICK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// This header's version: 10,000 times the major, 100 times the minor, and the patch.
#define PYRO_VERSION 100

#ifdef __cplusplus
extern "C" {
#endif

// How a call went. With any but `PYRO_OK`, `pyro_message` tells the cause, and nothing has been done.
enum {
    // It is done.
    PYRO_OK = 0,
    // An argument is NULL or out of range, or the world cannot do that.
    PYRO_INVALID = 1,
    // The world, emitter, actor, bullet or shooter is gone. For all but a world, that is ordinary.
    PYRO_STALE = 2,
    // A buffer is too short. Any count has been set to what it takes.
    PYRO_SHORT = 3,
    // A pool has no room. That is ordinary, and is counted as dropped.
    PYRO_FULL = 4,
    // A file is missing or not valid. The message is that of the `pyrotick` command.
    PYRO_BAD_FILE = 5,
    // A snapshot is damaged, or is of another world's files or another version.
    PYRO_BAD_SNAPSHOT = 6,
    // There is not enough memory.
    PYRO_NO_MEMORY = 7,
    // A fault of the library's own. Destroy the world, and please report it.
    PYRO_BUG = 8,
};
typedef int32_t PyroStatus;

// What has happened to a particle.
enum {
    // It has run into a collider.
    PYRO_COLLISION = 0,
    // It has reached its target.
    PYRO_ARRIVAL = 1,
    // Its life is over, or a collider has killed it.
    PYRO_DEATH = 2,
};
typedef uint32_t PyroParticleEventKind;

// What has happened in a battle. Later versions may add more.
enum {
    // `actor` has taken `amount` of damage, fatal or not.
    PYRO_HIT = 0,
    // The hit just before this event was fatal. It has the same fields.
    PYRO_KILL = 1,
    // `bullet` has passed close by `actor`.
    PYRO_GRAZE = 2,
    // `actor` has picked up `other`.
    PYRO_PICKUP = 3,
    // `bullet` has left the field, or come to the end of its life.
    PYRO_BULLET_EXPIRED = 4,
    // The same of `actor`.
    PYRO_ACTOR_EXPIRED = 5,
    // `actor` was killed or picked up, and is now gone.
    PYRO_BURIED = 6,
    // The power of the number `amount` has ended for `actor`.
    PYRO_POWER_ENDED = 7,
    // `bullet` has met a wall. `amount` is 1 if it has bounced.
    PYRO_BULLET_AT_WALL = 8,
    // `actor` has met a wall.
    PYRO_ACTOR_AT_WALL = 9,
    // `bullet` has burst into others, or into a blast.
    PYRO_BULLET_BURST = 10,
};
typedef uint32_t PyroBattleEventKind;

// What a hit or a kill came of. Later versions may add more.
enum {
    // The event is neither.
    PYRO_NO_CAUSE = 0,
    // The event's `bullet`.
    PYRO_BY_SHOT = 1,
    // The body of the event's `other`.
    PYRO_BY_RAM = 2,
    // `pyro_actor_hurt`.
    PYRO_BY_GAME = 3,
    // A blast.
    PYRO_BY_BLAST = 4,
};
typedef uint32_t PyroCause;

// The states of a GPU's blending, as a factor of the source and one of the destination.
enum {
    // One, and one minus the source's alpha. It adds light too, so most worlds are one run of it.
    PYRO_OVER = 0,
    // The destination's colour, and one minus the source's alpha.
    PYRO_MULTIPLY = 1,
    // One, and one minus the source's colour.
    PYRO_SCREEN = 2,
    // Only with `straight_alpha`: the source's alpha, and one. `PYRO_OVER` then has the source's alpha for its one too.
    PYRO_ADD = 3,
};
typedef uint32_t PyroBlend;

// The lists of names in rules.
enum {
    // The teams, whose numbers are 1, 2, 4 and so on: each is a `PyroTeams`.
    PYRO_TEAMS = 0,
    // The kinds of actors.
    PYRO_ACTOR_KINDS = 1,
    // The kinds of bullets.
    PYRO_BULLET_KINDS = 2,
    // The patterns for a game to fire.
    PYRO_PATTERNS = 3,
    // The effects of the rules, which are the first of the world.
    PYRO_EFFECTS = 4,
};
typedef uint32_t PyroList;

// The shapes of colliders.
enum {
    // A line from `a` to `b`, which is solid from both sides.
    PYRO_LINE = 0,
    // An upright box with the opposite corners `a` and `b`.
    PYRO_BOX = 1,
    // A circle of that `radius` around `a`.
    PYRO_CIRCLE = 2,
};
typedef uint32_t PyroShape;

// How a world starts.
typedef struct PyroSetup {
    // The seed of all its randomness.
    uint64_t seed;
    // On bare metal, where all of the world lies until it is destroyed. A library with a heap leaves it alone.
    void *memory;
    // Its length in bytes. If that is too little, the message of `PYRO_NO_MEMORY` asks for more.
    size_t memory_length;
    // Ticks to the second, up to 1,000: 60 by default. Rules bring their own.
    uint32_t tick_rate;
} PyroSetup;

// A handle to a set of effects, perhaps with a battle, that step, draw and roll back as one. Zero is no world.
typedef struct PyroWorld {
    // It is not given to another world until 4 billion more have been created.
    uint32_t id;
} PyroWorld;

// The time since the last frame. `pyro_seconds` and `pyro_microseconds` make one.
typedef struct PyroTime {
    // How long that is.
    uint64_t nanoseconds;
} PyroTime;

// A number in 65,536ths, from -32,768 up to 32,768. `pyro_fixed` and `pyro_whole` make one.
typedef struct PyroFixed {
    // The number times 65,536.
    int32_t bits;
} PyroFixed;

// A place in px, or a velocity in px/s. `pyro_vec` and `pyro_whole_vec` make one.
typedef struct PyroVec2 {
    // To the right.
    PyroFixed x;
    // Down.
    PyroFixed y;
} PyroVec2;

// An upright rectangle.
typedef struct PyroRect {
    // The top left corner.
    PyroVec2 min;
    // The bottom right corner.
    PyroVec2 max;
} PyroRect;

// 0xRRGGBBAA, with straight alpha.
typedef uint32_t PyroColor;

// How a world stands.
typedef struct PyroWorldInfo {
    // How many ticks its battle has run, or else its first effect.
    uint64_t tick;
    // How many particles, bullets, actors and events it has lost for lack of room. `pyro_warnings` says which.
    uint64_t dropped;
    // The field of its rules, or else the frame of its first effect.
    PyroRect frame;
    // What that is meant to be shown on.
    PyroColor background;
    // Ticks to the second.
    uint32_t tick_rate;
    // How many effects it has.
    uint32_t effects;
    // How many particles are alive.
    uint32_t particles;
    // How many bullets fly.
    uint32_t bullets;
    // How many actors there are.
    uint32_t actors;
    // It changes whenever the atlas has to be painted anew.
    uint32_t atlas_revision;
    // How many bytes of `PyroSetup.memory` are taken.
    uint32_t memory_used;
    // Whether no effect is emitting, and no particle is alive.
    bool is_finished;
} PyroWorldInfo;

// Reads a file from a game's own archive, and returns NULL if that has none of this `path`. The bytes have to last
// until the next call of it, or the end of the loading. It must not throw.
typedef const void *(*PyroReadFile)(void *context, const char *path, size_t *length);

// Where a file comes from, and what is to be otherwise than it says. With NULL for this, it and the files that it
// names are read from the disk.
typedef struct PyroSource {
    // Its contents, if you have them. Files that it names then come only from `read`. On bare metal this is
    // required, and is a `.ptk`, which is used where it lies: keep it, 4-aligned, as long as the world.
    const void *bytes;
    // How many `bytes` there are.
    size_t length;
    // What reads files in place of the disk.
    PyroReadFile read;
    // What `read` is given.
    void *context;
    // For an effect, how many copies can play at once. Bare metal cannot change an effect, by this or the rest.
    uint32_t emitters;
    // For an effect, the room for particles. For BulletML, the room for all running scripts.
    uint32_t capacity;
    // For an effect, more room in each layer, for `pyro_burst` and `pyro_emitter_set_rate`.
    uint32_t spare;
    // For an effect or BulletML, a factor for every length and speed.
    PyroFixed scale;
    // For an effect, lets each emitter have its own tint, scale and speed.
    bool adjustable;
    // For a Particle Designer file, turns its motion upside down.
    bool flip_y;
} PyroSource;

// A handle to one playing copy of an effect. It is stale once that has stopped emitting, and so are all zeros.
typedef struct PyroEmitter {
    // The number of its effect.
    uint32_t effect;
    // Which of that one's emitters it is.
    uint32_t slot;
    // Which use of that.
    uint32_t generation;
} PyroEmitter;

// How one effect stands.
typedef struct PyroEffectInfo {
    // How many particles and fires it has lost for lack of room.
    uint64_t dropped;
    // The picture that it was made for.
    PyroRect frame;
    // Where in that it is meant to be fired.
    PyroVec2 origin;
    // What it is meant to be shown on.
    PyroColor background;
    // How many of its particles are alive.
    uint32_t particles;
    // How many can be.
    uint32_t capacity;
    // Whether it is not emitting, and none is alive.
    bool is_finished;
} PyroEffectInfo;

// An event of a particle whose layer has a `report`.
typedef struct PyroParticleEvent {
    // What has happened.
    PyroParticleEventKind kind;
    // The number of its effect.
    uint32_t effect;
    // The number of its layer, from 0.
    uint32_t layer;
    // Where it happened.
    PyroVec2 position;
    // How fast it came there.
    PyroVec2 velocity;
} PyroParticleEvent;

// Square tiles in rows from the top. All around them is empty.
typedef struct PyroTiles {
    // A byte for each, which is 0 if it is empty.
    const uint8_t *cells;
    // How many there are across.
    uint32_t columns;
    // How many there are down.
    uint32_t rows;
    // The width of one: at least 0.25 px.
    PyroFixed size;
    // The top left corner of the first.
    PyroVec2 corner;
} PyroTiles;

// A shape that particles run into.
typedef struct PyroCollider {
    // A `PyroShape`, which says what the rest mean.
    uint32_t shape;
    // An end, a corner or a centre.
    PyroVec2 a;
    // The other end or corner.
    PyroVec2 b;
    // That of a circle.
    PyroFixed radius;
} PyroCollider;

// Some teams of the rules, as `pyro_find` gives each. Join them with `|`.
typedef uint32_t PyroTeams;

// What a ray has met first.
typedef struct PyroRayHit {
    // Where it has ended, which is the end of the ray if it has met nothing.
    PyroVec2 position;
    // The actor that it has met, or 0.
    uint32_t actor;
    // The column of the tile that it has met.
    uint32_t column;
    // The row of that.
    uint32_t row;
    // The way out of that.
    PyroVec2 normal;
    // Whether it has met a tile.
    bool is_wall;
} PyroRayHit;

// An actor or a bullet. In an event that has none, it is all zeros.
typedef struct PyroSubject {
    // Its handle, which is never 0.
    uint32_t id;
    // The number of its kind.
    uint32_t kind;
    // The game's own number on it.
    uint32_t data;
    // Where it is.
    PyroVec2 position;
} PyroSubject;

// An event of a battle. What its kind has no use for is zero.
typedef struct PyroBattleEvent {
    // What has happened.
    PyroBattleEventKind kind;
    // What a hit or a kill came of.
    PyroCause cause;
    // See `kind`.
    uint32_t amount;
    // The actor that did the damage or owns the bullet, or 0.
    uint32_t by;
    // Where it happened.
    PyroVec2 position;
    // The actor that it happened to.
    PyroSubject actor;
    // The actor that rammed it, or the pickup.
    PyroSubject other;
    // The bullet.
    PyroSubject bullet;
    // The bullet's velocity.
    PyroVec2 velocity;
    // The column of a wall's tile.
    uint32_t column;
    // The row of that.
    uint32_t row;
    // The way out of that.
    PyroVec2 normal;
} PyroBattleEvent;

// Damage to all that a circle touches, unless a wall is between their centres.
typedef struct PyroBlast {
    // The teams that it hurts.
    PyroTeams teams;
    // Its centre.
    PyroVec2 position;
    // Up to 8,000 px.
    PyroFixed radius;
    // What it does at its centre.
    uint32_t damage;
    // The share of that which it loses by its rim, from 0 to 1.
    PyroFixed falloff;
    // How far it pushes actors away, in px.
    PyroFixed knockback;
    // The actor that its events name, or 0.
    uint32_t by;
} PyroBlast;

// How an actor stands.
typedef struct PyroActorInfo {
    // Its handle.
    uint32_t id;
    // The number of its kind.
    uint32_t kind;
    // The game's own number on it.
    uint32_t data;
    // Where it is.
    PyroVec2 position;
    // The velocity that it was given.
    PyroVec2 velocity;
    // The way that it faces, in degrees.
    PyroFixed facing;
    // Its size over its kind's.
    PyroFixed scale;
    // What its coats are multiplied by.
    PyroColor tint;
    // What is left of its health.
    uint32_t health;
    // Its age.
    uint32_t age_ticks;
    // Bit n is set while it is under power n.
    uint32_t powers;
    // Whether it has not been killed.
    bool is_alive;
    // Whether it is still in the `arrival` of its kind.
    bool is_arriving;
    // Whether the next step cannot hurt it.
    bool is_invulnerable;
} PyroActorInfo;

// What is of some teams, and has a hitbox that touches an area.
typedef struct PyroQuery {
    // The teams: all by default.
    PyroTeams teams;
    // A box. If it and `radius` are all zeros, that is everywhere.
    PyroRect area;
    // How far the box is grown. One of no size becomes a circle.
    PyroFixed radius;
} PyroQuery;

// What a bullet of an `upgradable` kind has of its own. A field of zero is as the kind has it.
typedef struct PyroUpgrade {
    // Its damage.
    uint32_t damage;
    // How many it hits, up to 16.
    uint32_t pierce;
    // A factor for its size, up to 16.
    PyroFixed scale;
    // What its coats are multiplied by.
    PyroColor tint;
} PyroUpgrade;

// Where a pattern is fired from, and by whom.
typedef struct PyroMuzzle {
    // The actor that fires it, or 0.
    uint32_t owner;
    // Where it is, if it has no owner or `is_placed`. Else it is at its owner's centre.
    PyroVec2 position;
    // How far the pattern is turned in degrees, if it has no owner or `is_turned`. Else that is its owner's facing,
    // except for BulletML.
    PyroFixed degrees;
    // A number of the game's own for every bullet.
    uint32_t data;
    // See `position`.
    bool is_placed;
    // See `degrees`.
    bool is_turned;
} PyroMuzzle;

// How a bullet stands.
typedef struct PyroBulletInfo {
    // Its handle.
    uint32_t id;
    // The number of its kind.
    uint32_t kind;
    // The game's own number on it.
    uint32_t data;
    // Where it is, or where a beam starts.
    PyroVec2 position;
    // Its velocity.
    PyroVec2 velocity;
    // The way that it faces, in degrees.
    PyroFixed direction;
    // The actor that fired it, or 0.
    uint32_t owner;
    // What a hit of it does, before any bonus.
    uint32_t damage;
    // Its size over its kind's.
    PyroFixed scale;
    // How far a beam reaches.
    PyroFixed length;
    // Its age.
    uint32_t age_ticks;
} PyroBulletInfo;

// A frame, or a strip of one, and what it shows. A strip gets exactly the pixels that its rows have in the whole.
typedef struct PyroCanvas {
    // The pixels of a row. Rows follow each other with no gaps.
    uint32_t width;
    // The rows that you give.
    uint32_t height;
    // For a strip, which row of the frame is its first.
    uint32_t top;
    // The point of the world at the frame's top left corner.
    PyroVec2 offset;
    // Pixels to 1 px of the world: 1 by default.
    PyroFixed zoom;
    // What it is cleared to, if it `clears`.
    PyroColor background;
    // Whether it is cleared first. Else the world is drawn over what is there.
    bool clears;
} PyroCanvas;

// A matrix or a strip of LEDs. By default its data line runs from the top left corner along each row in turn.
typedef struct PyroLeds {
    // How many there are across.
    uint32_t width;
    // How many there are down, which is 1 for a strip.
    uint32_t height;
    // The most current that they may draw, at 20 mA for each channel: no limit by default.
    uint32_t milliamps;
    // The levels that white is given: 0xffb0f0ff suits most WS2812Bs.
    PyroColor correction;
    // For RGBW, what the fourth channel gives, as levels of the other three.
    PyroColor white;
    // The highest level of a channel: 255 by default.
    uint8_t brightness;
    // Whether the line runs down each column in turn.
    bool by_columns;
    // Whether every other row or column runs backwards.
    bool is_serpentine;
    // Whether the first LED is on the right.
    bool starts_right;
    // Whether it is at the bottom.
    bool starts_at_bottom;
    // Whether green comes before red, as on the wire of a WS2812B.
    bool is_green_first;
    // Whether each has a fourth byte, for white.
    bool has_white;
    // Whether the rounding varies from frame to frame, so that dim colours do not vanish.
    bool is_dithered;
} PyroLeds;

// Sprites in a row that take one draw call.
typedef struct PyroRun {
    // Their blending.
    PyroBlend blend;
    // The number of the first.
    uint32_t first;
    // How many there are.
    uint32_t count;
} PyroRun;

// How sprites are listed, and what has come of that.
typedef struct PyroBatch {
    // Where to write the runs. With NULL they are only counted.
    PyroRun *runs;
    // How many there is room for.
    size_t run_capacity;
    // It is set to how many there are.
    size_t run_count;
    // It is set to how many sprites there are.
    size_t count;
    // If `y_is_up`, the engine's y that our y = 0 becomes.
    float top_y;
    // Whether the engine's y runs up.
    bool y_is_up;
    // Whether colours have straight alpha, for an engine that cannot blend premultiplied ones. Only the blends `alpha`
    // and `add` are faithful then.
    bool straight_alpha;
} PyroBatch;

// A sprite as one instance of a square, whose corners are `centre`, plus or minus `across`, plus or minus `down`.
typedef struct PyroQuad {
    // Its middle, as x and y.
    float centre[2];
    // From there to the middle of its right edge.
    float across[2];
    // From there to the middle of its bottom edge.
    float down[2];
    // Its left, top, right and bottom in the atlas, from 0 to 1, with the first row at 0.
    float uv[4];
    // What to multiply its texels by: red, green, blue and alpha from 0 to 1.
    float color[4];
} PyroQuad;

// A corner of a sprite. Each has four, whose triangles are 0, 1, 2 and 0, 2, 3.
typedef struct PyroVertex {
    // Its x and y.
    float position[2];
    // What to multiply its texels by: red, green, blue and alpha.
    uint8_t color[4];
    // Its place in the atlas, from 0 to 1, with the first row at 0.
    float uv[2];
} PyroVertex;

// What differs among the sprites of one look.
typedef struct PyroSprite {
    // Its x and y.
    float position[2];
    // Its width.
    float size;
    // Red, green, blue and alpha.
    uint8_t color[4];
} PyroSprite;

// How a sprite is turned and stretched, and which frame it shows.
typedef struct PyroPose {
    // Where its own x axis points.
    float across[2];
    // Where its own y axis points.
    float down[2];
    // Its place in the atlas, in place of its look's.
    float uv[4];
} PyroPose;

// Sprites in a row that have one shape and one blend.
typedef struct PyroLook {
    // Their blending.
    PyroBlend blend;
    // The number of the first.
    uint32_t first;
    // How many there are.
    uint32_t count;
    // The quad of one that is white, upright, 1 px wide and at (0, 0). Multiply its corners by a sprite's size, apply
    // any pose, and add the position. Multiply its colour by the sprite's, premultiplied.
    PyroQuad unit;
    // Whether they have poses, at the same numbers.
    bool is_posed;
    // Whether their colours are premultiplied already.
    bool is_premultiplied;
} PyroLook;

// Where sprites are listed, and what has come of that.
typedef struct PyroSpriteLists {
    // Where to write the sprites.
    PyroSprite *sprites;
    // Where to write the poses.
    PyroPose *poses;
    // How many there is room for, in each of those.
    size_t capacity;
    // It is set to how many sprites there are.
    size_t count;
    // Where to write the looks.
    PyroLook *looks;
    // How many there is room for.
    size_t look_capacity;
    // It is set to how many there are.
    size_t look_count;
} PyroSpriteLists;

// ---- Worlds

// The library's version, in the form of `PYRO_VERSION`. It works with its own header and any older one.
uint32_t pyro_version(void);

// Why this thread's last call that failed did so. It is never NULL.
const char *pyro_message(void);

// Creates an empty world. `setup` may be NULL, except on bare metal.
PyroStatus pyro_create_world(const PyroSetup *setup, size_t setup_size, PyroWorld *world);

// Frees a world and all that is in it.
PyroStatus pyro_destroy_world(PyroWorld world);

// Goes back to tick 0 with this seed, and with nothing playing. Its files and walls stay. Handles of emitters,
// actors and bullets start again, so keep none.
PyroStatus pyro_restart(PyroWorld world, uint64_t seed);

// Runs one tick of the battle, fires the effects that its events ask for, and runs one tick of every effect.
PyroStatus pyro_step(PyroWorld world);

// Runs the ticks that are due after so much time, in a world that has no battle. After a stall that is at most a
// quarter of a second's worth. It is then drawn between its last two ticks, so motion is smooth at any frame rate.
PyroStatus pyro_advance(PyroWorld world, PyroTime elapsed);

// Like `pyro_advance`, but leaves it to you to call `pyro_step` so many times. Give a battle its input before each
// of those, and read its events after.
PyroStatus pyro_ticks_due(PyroWorld world, PyroTime elapsed, uint32_t *ticks);

// Makes `origin` the new (0, 0), for a game that travels further than 32,000 px. Set your own walls anew.
PyroStatus pyro_shift_origin(PyroWorld world, PyroVec2 origin);

// Tells how a world stands.
PyroStatus pyro_world_info(PyroWorld world, PyroWorldInfo *info, size_t info_size);

// Gives a line for each thing that a world's files do without, such as a missing texture, and for each pool that
// has been too small, with the key to raise. It is empty if all is well.
PyroStatus pyro_warnings(PyroWorld world, const char **text);

// ---- Files

// Adds the effect that the `pyrotick` command calls so, such as "fire". Effects are numbered from 0,
// and drawn in that order. Nothing plays until `pyro_fire`. `effect` may be NULL.
PyroStatus pyro_add_built_in(PyroWorld world,
                             const char *name,
                             const PyroSource *source,
                             size_t source_size,
                             uint32_t *effect);

// Like `pyro_add_built_in`, for a file: TOML, `.ptk`, Particle Designer's or libGDX's. The `name` is its
// path, and is what messages call it.
PyroStatus pyro_add_effect(PyroWorld world,
                           const char *name,
                           const PyroSource *source,
                           size_t source_size,
                           uint32_t *effect);

// Carries on with another file in place of an effect, as when that has been saved. Its emitters and particles
// stay. Bare metal does not get the old one's memory back.
PyroStatus pyro_replace_effect(PyroWorld world,
                               uint32_t effect,
                               const char *name,
                               const PyroSource *source,
                               size_t source_size);

// Gives an empty world a battle under a rules file, with the effects and the BulletML that it names.
PyroStatus pyro_load_rules(PyroWorld world,
                           const char *name,
                           const PyroSource *source,
                           size_t source_size);

// Adds a BulletML file that fires bullets of that kind, for `pyro_start_script`. Do so while no script runs.
// Bare metal takes the room for scripts anew each time, so there let the rules name them if they are several.
PyroStatus pyro_add_script(PyroWorld world,
                           const char *name,
                           const PyroSource *source,
                           size_t source_size,
                           uint32_t bullet_kind,
                           uint32_t *script);

// Gives the number of a name in a `PyroList` of the rules. Numbers go by the order of the file.
PyroStatus pyro_find(PyroWorld world, uint32_t list, const char *name, uint32_t *number);

// Gives the name of a number in a `PyroList` of the rules, or `PYRO_INVALID` past the last.
PyroStatus pyro_name(PyroWorld world, uint32_t list, uint32_t number, const char **name);

// ---- Effects

// Starts a copy of an effect, or gives `PYRO_FULL` while all its emitters are busy. One that ends by itself needs no
// clean-up. `emitter` may be NULL.
PyroStatus pyro_fire(PyroWorld world, uint32_t effect, PyroVec2 position, PyroEmitter *emitter);

// Makes `count` particles of each layer that has no parent, at once and with no emitter.
PyroStatus pyro_burst(PyroWorld world, uint32_t effect, PyroVec2 position, uint32_t count);

// Ends all emitters of an effect. Its particles live on.
PyroStatus pyro_effect_stop(PyroWorld world, uint32_t effect);

// Removes all particles of an effect. Its emitters go on.
PyroStatus pyro_effect_clear(PyroWorld world, uint32_t effect);

// Replaces the gravity of all its layers, in px/s each second.
PyroStatus pyro_effect_set_gravity(PyroWorld world, uint32_t effect, PyroVec2 gravity);

// Replaces the wind of all its layers.
PyroStatus pyro_effect_set_wind(PyroWorld world, uint32_t effect, PyroVec2 wind);

// Replaces the bounds of all its layers, outside which particles die.
PyroStatus pyro_effect_set_bounds(PyroWorld world, uint32_t effect, PyroRect bounds);

// Tells how an effect stands.
PyroStatus pyro_effect_info(PyroWorld world, uint32_t effect, PyroEffectInfo *info, size_t info_size);

// Lists the events of all effects in the last step or advance.
PyroStatus pyro_particle_events(PyroWorld world,
                                PyroParticleEvent *events,
                                size_t event_size,
                                size_t capacity,
                                size_t *count);

// ---- Emitters

// Tells where it was last sent.
PyroStatus pyro_emitter_position(PyroWorld world, PyroEmitter emitter, PyroVec2 *position);

// Moves it over the next step or advance, and leaves its births along the way.
PyroStatus pyro_emitter_move_to(PyroWorld world, PyroEmitter emitter, PyroVec2 position);

// Puts it somewhere else, with no births on the way.
PyroStatus pyro_emitter_teleport(PyroWorld world, PyroEmitter emitter, PyroVec2 position);

// Ends it. Its particles live on.
PyroStatus pyro_emitter_stop(PyroWorld world, PyroEmitter emitter);

// Moves what its particles seek and its beams end at, in an effect that has a target.
PyroStatus pyro_emitter_set_target(PyroWorld world, PyroEmitter emitter, PyroVec2 target);

// Makes it emit `factor` times as much, from 0 to 16. Above 1 its effect needs `spare` room.
PyroStatus pyro_emitter_set_rate(PyroWorld world, PyroEmitter emitter, PyroFixed factor);

// Turns its births from now on.
PyroStatus pyro_emitter_set_turn(PyroWorld world, PyroEmitter emitter, PyroFixed degrees);

// Multiplies the colours of its births from now on, in an effect that is `adjustable`.
PyroStatus pyro_emitter_set_tint(PyroWorld world, PyroEmitter emitter, PyroColor tint);

// Likewise their size, area, launch and gravity, by 0 to 16.
PyroStatus pyro_emitter_set_scale(PyroWorld world, PyroEmitter emitter, PyroFixed factor);

// Likewise their speed alone.
PyroStatus pyro_emitter_set_speed(PyroWorld world, PyroEmitter emitter, PyroFixed factor);

// ---- Walls

// Gives the world a copy of a tile map, in place of any in its files. NULL takes it away. Bullets and actors meet
// it, and so do the particles of layers with a `world` collider. Walls are yours, so no snapshot holds them.
PyroStatus pyro_set_tiles(PyroWorld world, const PyroTiles *tiles, size_t tiles_size);

// Changes one tile of the map from `pyro_set_tiles`.
PyroStatus pyro_set_tile(PyroWorld world, uint32_t column, uint32_t row, bool is_solid);

// Replaces the shapes that the particles of layers with a `world` collider run into.
PyroStatus pyro_set_colliders(PyroWorld world,
                              const PyroCollider *colliders,
                              size_t collider_size,
                              size_t count);

// Finds the first tile, or living actor of these teams, on the line from one point to another.
PyroStatus pyro_cast_ray(PyroWorld world,
                         PyroTeams of_teams,
                         PyroVec2 from,
                         PyroVec2 to,
                         PyroRayHit *hit,
                         size_t hit_size);

// ---- Battles

// Lists the events of the last step. Their order is the same on every target.
PyroStatus pyro_battle_events(PyroWorld world,
                              PyroBattleEvent *events,
                              size_t event_size,
                              size_t capacity,
                              size_t *count);

// Moves or resizes the field, outside which bullets and actors are recycled.
PyroStatus pyro_set_field(PyroWorld world, PyroRect field);

// Makes time run this fast for some teams, from 0 to 1, while the others run on.
PyroStatus pyro_set_time_scale(PyroWorld world, PyroTeams of_teams, PyroFixed scale);

// Gives a number under `limit` from the battle's own generator, which snapshots hold and peers agree on.
PyroStatus pyro_random(PyroWorld world, uint32_t limit, uint32_t *number);

// Hurts what a blast reaches now, at the start of the next step. `reached` may be NULL.
PyroStatus pyro_blast(PyroWorld world, const PyroBlast *blast, size_t blast_size, uint32_t *reached);

// ---- Actors

// Adds an actor of that kind, or gives `PYRO_FULL`. Its handle is never 0. `actor` may be NULL.
PyroStatus pyro_spawn(PyroWorld world, uint32_t kind, PyroVec2 position, uint32_t *actor);

// Tells how an actor stands.
PyroStatus pyro_actor_info(PyroWorld world, uint32_t actor, PyroActorInfo *info, size_t info_size);

// Lists the living actors that answer a query, oldest first. With NULL for that, it lists the dying too.
PyroStatus pyro_list_actors(PyroWorld world,
                            const PyroQuery *query,
                            size_t query_size,
                            PyroActorInfo *actors,
                            size_t actor_size,
                            size_t capacity,
                            size_t *count);

// Finds the living actor of these teams whose centre is nearest to a point, or 0.
PyroStatus pyro_nearest_actor(PyroWorld world, PyroTeams of_teams, PyroVec2 point, uint32_t *actor);

// Moves it. The next step collides it on the way, and slides it along walls.
PyroStatus pyro_actor_move_to(PyroWorld world, uint32_t actor, PyroVec2 position);

// Puts it somewhere else, and meets nothing on the way.
PyroStatus pyro_actor_teleport(PyroWorld world, uint32_t actor, PyroVec2 position);

// Makes every step move it at this velocity.
PyroStatus pyro_actor_set_velocity(PyroWorld world, uint32_t actor, PyroVec2 velocity);

// Pushes it this far in all, on top of its own motion.
PyroStatus pyro_actor_knock_back(PyroWorld world, uint32_t actor, PyroVec2 way);

// Turns it, with its hitboxes, its coats and what it fires.
PyroStatus pyro_actor_set_facing(PyroWorld world, uint32_t actor, PyroFixed degrees);

// Multiplies its hitboxes and coats by 0 to 16.
PyroStatus pyro_actor_set_scale(PyroWorld world, uint32_t actor, PyroFixed factor);

// Multiplies the colours of its coats.
PyroStatus pyro_actor_set_tint(PyroWorld world, uint32_t actor, PyroColor tint);

// Sets its health, which neither kills nor revives.
PyroStatus pyro_actor_set_health(PyroWorld world, uint32_t actor, uint32_t health);

// Puts a number of the game's own on it, which its events carry.
PyroStatus pyro_actor_set_data(PyroWorld world, uint32_t actor, uint32_t data);

// Makes it one of another kind, whose guns start anew. It keeps its handle, place, health and data.
PyroStatus pyro_actor_set_kind(PyroWorld world, uint32_t actor, uint32_t kind);

// Upgrades the bullets that it fires from now on.
PyroStatus pyro_actor_set_upgrade(PyroWorld world,
                                  uint32_t actor,
                                  const PyroUpgrade *upgrade,
                                  size_t upgrade_size);

// Makes shots pass through it for this long.
PyroStatus pyro_actor_make_invulnerable(PyroWorld world, uint32_t actor, PyroFixed seconds);

// Puts it under a power, from 0 to 7, for this long. No time ends that, with no event.
PyroStatus pyro_actor_grant(PyroWorld world, uint32_t actor, uint32_t power, PyroFixed seconds);

// Hits it at the start of the next step. The event names the actor that it was `by`, or 0.
PyroStatus pyro_actor_hurt(PyroWorld world, uint32_t actor, uint32_t damage, uint32_t by);

// Removes it at once, with no event.
PyroStatus pyro_actor_remove(PyroWorld world, uint32_t actor);

// ---- Bullets and BulletML

// Fires one volley of a pattern of the rules. `fired` gets how many bullets there was room for, and may be NULL.
PyroStatus pyro_fire_pattern(PyroWorld world,
                             uint32_t pattern,
                             const PyroMuzzle *muzzle,
                             size_t muzzle_size,
                             uint32_t *fired);

// Fires what is due of a pattern after so many ticks, by its `every`. Call it before each step, with a count of
// your own: such as how long a button has been held.
PyroStatus pyro_fire_timed(PyroWorld world,
                           uint32_t pattern,
                           const PyroMuzzle *muzzle,
                           size_t muzzle_size,
                           uint32_t tick,
                           uint32_t *fired);

// Adds one bullet of that kind, or gives `PYRO_FULL`. `bullet` may be NULL.
PyroStatus pyro_shoot(PyroWorld world,
                      uint32_t kind,
                      PyroVec2 position,
                      PyroVec2 velocity,
                      uint32_t *bullet);

// Lists the bullets that answer a query, or all for NULL, oldest first.
PyroStatus pyro_list_bullets(PyroWorld world,
                             const PyroQuery *query,
                             size_t query_size,
                             PyroBulletInfo *bullets,
                             size_t bullet_size,
                             size_t capacity,
                             size_t *count);

// Sets its velocity, and turns it to face that way.
PyroStatus pyro_bullet_set_velocity(PyroWorld world, uint32_t bullet, PyroVec2 velocity);

// Removes it at once, with no event.
PyroStatus pyro_bullet_remove(PyroWorld world, uint32_t bullet);

// Removes the bullets of these teams that touch a circle, but for the `uncancellable`. A `radius` of 0 takes them
// everywhere. `removed` may be NULL.
PyroStatus pyro_cancel_bullets(PyroWorld world,
                               PyroTeams of_teams,
                               PyroVec2 centre,
                               PyroFixed radius,
                               uint32_t *removed);

// Runs the top actions of a script once, or gives `PYRO_FULL`. With an owner they follow it, and end with its death.
// `shooter` may be NULL.
PyroStatus pyro_start_script(PyroWorld world,
                             uint32_t script,
                             const PyroMuzzle *muzzle,
                             size_t muzzle_size,
                             uint32_t *shooter);

// Ends the top actions of a shooter. Its bullets go on.
PyroStatus pyro_stop_script(PyroWorld world, uint32_t shooter);

// Gives `PYRO_OK` until the top actions of a shooter have ended, and then `PYRO_STALE`.
PyroStatus pyro_check_script(PyroWorld world, uint32_t shooter);

// Sets BulletML's `$rank`, which is 0.5 at first. Patterns expect 0 to 1.
PyroStatus pyro_set_rank(PyroWorld world, PyroFixed rank);

// ---- Snapshots and checksums

// Copies the battle, its scripts and the effects into `words`, and counts how many that takes. It is for rollback
// and rewind, and only this version can restore it.
PyroStatus pyro_save(PyroWorld world, uint32_t *words, size_t capacity, size_t *count);

// Goes back to a snapshot of a world with the same files. The handles of that time answer again. It is checked
// against accidents, not forgery, so do not restore what a stranger sent.
PyroStatus pyro_restore(PyroWorld world, const uint32_t *words, size_t count);

// Gives a hash of the battle and its scripts, which effects never change. It is the same on every target. In a world
// that has no battle, it is of all the effects.
PyroStatus pyro_checksum(PyroWorld world, uint64_t *checksum);

// Gives the hash of one effect, which `pyrotick trace` prints too.
PyroStatus pyro_effect_checksum(PyroWorld world, uint32_t effect, uint64_t *checksum);

// ---- Pixels

// Sets the `offset` and the `zoom` that show all of `area`, centred and as large as fits, on a screen of that size.
PyroStatus pyro_fit(PyroRect area,
                    uint32_t width,
                    uint32_t height,
                    PyroVec2 *offset,
                    PyroFixed *zoom);

// Draws the battle and then the effects on pixels of 0x00RRGGBB. A firmware links only the formats that it calls.
PyroStatus pyro_draw_xrgb(PyroWorld world,
                          const PyroCanvas *canvas,
                          size_t canvas_size,
                          uint32_t *pixels,
                          size_t capacity);

// Likewise on R, G, B and A bytes with straight alpha, as in a PNG.
PyroStatus pyro_draw_rgba(PyroWorld world,
                          const PyroCanvas *canvas,
                          size_t canvas_size,
                          uint8_t *pixels,
                          size_t capacity);

// Likewise on R, G, B and A bytes with premultiplied alpha, as for a texture. It is the faster of the two.
PyroStatus pyro_draw_rgba_premultiplied(PyroWorld world,
                                        const PyroCanvas *canvas,
                                        size_t canvas_size,
                                        uint8_t *pixels,
                                        size_t capacity);

// Likewise on pixels of 16 bits, with red in the highest five.
PyroStatus pyro_draw_rgb565(PyroWorld world,
                            const PyroCanvas *canvas,
                            size_t canvas_size,
                            uint16_t *pixels,
                            size_t capacity);

// Likewise with the high byte of each first, as an SPI display takes them.
PyroStatus pyro_draw_rgb565_be(PyroWorld world,
                               const PyroCanvas *canvas,
                               size_t canvas_size,
                               uint8_t *pixels,
                               size_t capacity);

// ---- LEDs

// Says which LEDs the world is shown on, once its files are loaded. They show the field of its rules, or else the frame
// of its first effect, with that one's afterglow and blur. Call it again to change a setting.
PyroStatus pyro_set_leds(PyroWorld world, const PyroLeds *leds, size_t leds_size);

// Draws their next frame, so long after the last, and writes 3 or 4 levels for each in the order of the data line.
PyroStatus pyro_draw_leds(PyroWorld world, PyroTime elapsed, uint8_t *levels, size_t capacity);

// ---- Drawing with a GPU

// Tells the size of the one texture that holds every shape and picture of a world.
PyroStatus pyro_atlas_size(PyroWorld world, uint32_t *width, uint32_t *height);

// Paints that texture as R, G, B and A bytes, premultiplied unless you ask otherwise. Sample it with bilinear
// filtering, with mipmaps, and with no sRGB decoding. Paint it anew after loading a file.
PyroStatus pyro_paint_atlas(PyroWorld world, bool straight_alpha, uint8_t *rgba, size_t capacity);

// Lists every sprite of the battle and then of the effects, back to front. Glows and trails make them more than the
// particles, so on `PYRO_SHORT` grow your buffer to `batch->count` and ask again.
PyroStatus pyro_list_quads(PyroWorld world,
                           PyroBatch *batch,
                           size_t batch_size,
                           PyroQuad *quads,
                           size_t capacity);

// Likewise as four vertices each, for an engine with no instancing.
PyroStatus pyro_list_vertices(PyroWorld world,
                              PyroBatch *batch,
                              size_t batch_size,
                              PyroVertex *vertices,
                              size_t capacity);

// ---- Drawing with a shader of your own

// Lists what `pyro_list_quads` does, in 16 bytes for each upright sprite, and with a draw call for each look. It is
// several times as fast to write and to upload, as the shader does the rest.
PyroStatus pyro_list_sprites(PyroWorld world, PyroSpriteLists *lists, size_t lists_size);

// ---- Making and reading numbers

// A whole number, from -32,768 to 32,767. It needs no floats.
static inline PyroFixed pyro_whole(int32_t number) {
    PyroFixed fixed = {number < -32768 ? INT32_MIN : number > 32767 ? INT32_MAX : number * 65536};
    return fixed;
}

// A pair of those.
static inline PyroVec2 pyro_whole_vec(int32_t x, int32_t y) {
    PyroVec2 pair = {pyro_whole(x), pyro_whole(y)};
    return pair;
}

// The nearest that there is to any number, or 0 for NaN.
static inline PyroFixed pyro_fixed(double number) {
    double bits = number * 65536.0 + (number < 0 ? -0.5 : 0.5);
    PyroFixed fixed = {bits >= INT32_MAX ? INT32_MAX : bits > INT32_MIN ? (int32_t)bits : bits < 0 ? INT32_MIN : 0};
    return fixed;
}

// A pair of those.
static inline PyroVec2 pyro_vec(double x, double y) {
    PyroVec2 pair = {pyro_fixed(x), pyro_fixed(y)};
    return pair;
}

// The same number as a double.
static inline double pyro_double(PyroFixed number) { return number.bits / 65536.0; }

// A time from seconds. What is negative or NaN is none, and more than an hour is one.
static inline PyroTime pyro_seconds(double seconds) {
    PyroTime time = {seconds > 0 ? (uint64_t)((seconds < 3600 ? seconds : 3600) * 1e9 + 0.5) : 0};
    return time;
}

// The same with no floats.
static inline PyroTime pyro_microseconds(uint32_t microseconds) {
    PyroTime time = {(uint64_t)microseconds * 1000};
    return time;
}

#ifdef __cplusplus
}
#endif

#endif
