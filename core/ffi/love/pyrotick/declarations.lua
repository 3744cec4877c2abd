-- Generated from the library's source. pyrotick.h has the same declarations, with their meanings.
require("ffi").cdef([[
enum {
    PYRO_OK = 0,
    PYRO_INVALID = 1,
    PYRO_STALE = 2,
    PYRO_SHORT = 3,
    PYRO_FULL = 4,
    PYRO_BAD_FILE = 5,
    PYRO_BAD_SNAPSHOT = 6,
    PYRO_NO_MEMORY = 7,
    PYRO_BUG = 8,
};
typedef int32_t PyroStatus;
enum {
    PYRO_COLLISION = 0,
    PYRO_ARRIVAL = 1,
    PYRO_DEATH = 2,
};
typedef uint32_t PyroParticleEventKind;
enum {
    PYRO_HIT = 0,
    PYRO_KILL = 1,
    PYRO_GRAZE = 2,
    PYRO_PICKUP = 3,
    PYRO_BULLET_EXPIRED = 4,
    PYRO_ACTOR_EXPIRED = 5,
    PYRO_BURIED = 6,
    PYRO_POWER_ENDED = 7,
    PYRO_BULLET_AT_WALL = 8,
    PYRO_ACTOR_AT_WALL = 9,
    PYRO_BULLET_BURST = 10,
};
typedef uint32_t PyroBattleEventKind;
enum {
    PYRO_NO_CAUSE = 0,
    PYRO_BY_SHOT = 1,
    PYRO_BY_RAM = 2,
    PYRO_BY_GAME = 3,
    PYRO_BY_BLAST = 4,
};
typedef uint32_t PyroCause;
enum {
    PYRO_OVER = 0,
    PYRO_MULTIPLY = 1,
    PYRO_SCREEN = 2,
    PYRO_ADD = 3,
};
typedef uint32_t PyroBlend;
enum {
    PYRO_TEAMS = 0,
    PYRO_ACTOR_KINDS = 1,
    PYRO_BULLET_KINDS = 2,
    PYRO_PATTERNS = 3,
    PYRO_EFFECTS = 4,
};
typedef uint32_t PyroList;
enum {
    PYRO_LINE = 0,
    PYRO_BOX = 1,
    PYRO_CIRCLE = 2,
};
typedef uint32_t PyroShape;
typedef struct PyroSetup {
    uint64_t seed;
    void *memory;
    size_t memory_length;
    uint32_t tick_rate;
} PyroSetup;
typedef struct PyroWorld {
    uint32_t id;
} PyroWorld;
typedef struct PyroTime {
    uint64_t nanoseconds;
} PyroTime;
typedef struct PyroFixed {
    int32_t bits;
} PyroFixed;
typedef struct PyroVec2 {
    PyroFixed x;
    PyroFixed y;
} PyroVec2;
typedef struct PyroRect {
    PyroVec2 min;
    PyroVec2 max;
} PyroRect;
typedef uint32_t PyroColor;
typedef struct PyroWorldInfo {
    uint64_t tick;
    uint64_t dropped;
    PyroRect frame;
    PyroColor background;
    uint32_t tick_rate;
    uint32_t effects;
    uint32_t particles;
    uint32_t bullets;
    uint32_t actors;
    uint32_t atlas_revision;
    uint32_t memory_used;
    bool is_finished;
} PyroWorldInfo;
typedef const void *(*PyroReadFile)(void *context, const char *path, size_t *length);
typedef struct PyroSource {
    const void *bytes;
    size_t length;
    PyroReadFile read;
    void *context;
    uint32_t emitters;
    uint32_t capacity;
    uint32_t spare;
    PyroFixed scale;
    bool adjustable;
    bool flip_y;
} PyroSource;
typedef struct PyroEmitter {
    uint32_t effect;
    uint32_t slot;
    uint32_t generation;
} PyroEmitter;
typedef struct PyroEffectInfo {
    uint64_t dropped;
    PyroRect frame;
    PyroVec2 origin;
    PyroColor background;
    uint32_t particles;
    uint32_t capacity;
    bool is_finished;
} PyroEffectInfo;
typedef struct PyroParticleEvent {
    PyroParticleEventKind kind;
    uint32_t effect;
    uint32_t layer;
    PyroVec2 position;
    PyroVec2 velocity;
} PyroParticleEvent;
typedef struct PyroTiles {
    const uint8_t *cells;
    uint32_t columns;
    uint32_t rows;
    PyroFixed size;
    PyroVec2 corner;
} PyroTiles;
typedef struct PyroCollider {
    uint32_t shape;
    PyroVec2 a;
    PyroVec2 b;
    PyroFixed radius;
} PyroCollider;
typedef uint32_t PyroTeams;
typedef struct PyroRayHit {
    PyroVec2 position;
    uint32_t actor;
    uint32_t column;
    uint32_t row;
    PyroVec2 normal;
    bool is_wall;
} PyroRayHit;
typedef struct PyroSubject {
    uint32_t id;
    uint32_t kind;
    uint32_t data;
    PyroVec2 position;
} PyroSubject;
typedef struct PyroBattleEvent {
    PyroBattleEventKind kind;
    PyroCause cause;
    uint32_t amount;
    uint32_t by;
    PyroVec2 position;
    PyroSubject actor;
    PyroSubject other;
    PyroSubject bullet;
    PyroVec2 velocity;
    uint32_t column;
    uint32_t row;
    PyroVec2 normal;
} PyroBattleEvent;
typedef struct PyroBlast {
    PyroTeams teams;
    PyroVec2 position;
    PyroFixed radius;
    uint32_t damage;
    PyroFixed falloff;
    PyroFixed knockback;
    uint32_t by;
} PyroBlast;
typedef struct PyroActorInfo {
    uint32_t id;
    uint32_t kind;
    uint32_t data;
    PyroVec2 position;
    PyroVec2 velocity;
    PyroFixed facing;
    PyroFixed scale;
    PyroColor tint;
    uint32_t health;
    uint32_t age_ticks;
    uint32_t powers;
    bool is_alive;
    bool is_arriving;
    bool is_invulnerable;
} PyroActorInfo;
typedef struct PyroQuery {
    PyroTeams teams;
    PyroRect area;
    PyroFixed radius;
} PyroQuery;
typedef struct PyroUpgrade {
    uint32_t damage;
    uint32_t pierce;
    PyroFixed scale;
    PyroColor tint;
} PyroUpgrade;
typedef struct PyroMuzzle {
    uint32_t owner;
    PyroVec2 position;
    PyroFixed degrees;
    uint32_t data;
    bool is_placed;
    bool is_turned;
} PyroMuzzle;
typedef struct PyroBulletInfo {
    uint32_t id;
    uint32_t kind;
    uint32_t data;
    PyroVec2 position;
    PyroVec2 velocity;
    PyroFixed direction;
    uint32_t owner;
    uint32_t damage;
    PyroFixed scale;
    PyroFixed length;
    uint32_t age_ticks;
} PyroBulletInfo;
typedef struct PyroCanvas {
    uint32_t width;
    uint32_t height;
    uint32_t top;
    PyroVec2 offset;
    PyroFixed zoom;
    PyroColor background;
    bool clears;
} PyroCanvas;
typedef struct PyroLeds {
    uint32_t width;
    uint32_t height;
    uint32_t milliamps;
    PyroColor correction;
    PyroColor white;
    uint8_t brightness;
    bool by_columns;
    bool is_serpentine;
    bool starts_right;
    bool starts_at_bottom;
    bool is_green_first;
    bool has_white;
    bool is_dithered;
} PyroLeds;
typedef struct PyroRun {
    PyroBlend blend;
    uint32_t first;
    uint32_t count;
} PyroRun;
typedef struct PyroBatch {
    PyroRun *runs;
    size_t run_capacity;
    size_t run_count;
    size_t count;
    float top_y;
    bool y_is_up;
    bool straight_alpha;
} PyroBatch;
typedef struct PyroQuad {
    float centre[2];
    float across[2];
    float down[2];
    float uv[4];
    float color[4];
} PyroQuad;
typedef struct PyroVertex {
    float position[2];
    uint8_t color[4];
    float uv[2];
} PyroVertex;
typedef struct PyroSprite {
    float position[2];
    float size;
    uint8_t color[4];
} PyroSprite;
typedef struct PyroPose {
    float across[2];
    float down[2];
    float uv[4];
} PyroPose;
typedef struct PyroLook {
    PyroBlend blend;
    uint32_t first;
    uint32_t count;
    PyroQuad unit;
    bool is_posed;
    bool is_premultiplied;
} PyroLook;
typedef struct PyroSpriteLists {
    PyroSprite *sprites;
    PyroPose *poses;
    size_t capacity;
    size_t count;
    PyroLook *looks;
    size_t look_capacity;
    size_t look_count;
} PyroSpriteLists;
uint32_t pyro_version(void);
const char *pyro_message(void);
PyroStatus pyro_create_world(const PyroSetup *setup, size_t setup_size, PyroWorld *world);
PyroStatus pyro_destroy_world(PyroWorld world);
PyroStatus pyro_restart(PyroWorld world, uint64_t seed);
PyroStatus pyro_step(PyroWorld world);
PyroStatus pyro_advance(PyroWorld world, PyroTime elapsed);
PyroStatus pyro_ticks_due(PyroWorld world, PyroTime elapsed, uint32_t *ticks);
PyroStatus pyro_shift_origin(PyroWorld world, PyroVec2 origin);
PyroStatus pyro_world_info(PyroWorld world, PyroWorldInfo *info, size_t info_size);
PyroStatus pyro_warnings(PyroWorld world, const char **text);
PyroStatus pyro_add_built_in(PyroWorld world,
                             const char *name,
                             const PyroSource *source,
                             size_t source_size,
                             uint32_t *effect);
PyroStatus pyro_add_effect(PyroWorld world,
                           const char *name,
                           const PyroSource *source,
                           size_t source_size,
                           uint32_t *effect);
PyroStatus pyro_replace_effect(PyroWorld world,
                               uint32_t effect,
                               const char *name,
                               const PyroSource *source,
                               size_t source_size);
PyroStatus pyro_load_rules(PyroWorld world,
                           const char *name,
                           const PyroSource *source,
                           size_t source_size);
PyroStatus pyro_add_script(PyroWorld world,
                           const char *name,
                           const PyroSource *source,
                           size_t source_size,
                           uint32_t bullet_kind,
                           uint32_t *script);
PyroStatus pyro_find(PyroWorld world, uint32_t list, const char *name, uint32_t *number);
PyroStatus pyro_name(PyroWorld world, uint32_t list, uint32_t number, const char **name);
PyroStatus pyro_fire(PyroWorld world, uint32_t effect, PyroVec2 position, PyroEmitter *emitter);
PyroStatus pyro_burst(PyroWorld world, uint32_t effect, PyroVec2 position, uint32_t count);
PyroStatus pyro_effect_stop(PyroWorld world, uint32_t effect);
PyroStatus pyro_effect_clear(PyroWorld world, uint32_t effect);
PyroStatus pyro_effect_set_gravity(PyroWorld world, uint32_t effect, PyroVec2 gravity);
PyroStatus pyro_effect_set_wind(PyroWorld world, uint32_t effect, PyroVec2 wind);
PyroStatus pyro_effect_set_bounds(PyroWorld world, uint32_t effect, PyroRect bounds);
PyroStatus pyro_effect_info(PyroWorld world, uint32_t effect, PyroEffectInfo *info, size_t info_size);
PyroStatus pyro_particle_events(PyroWorld world,
                                PyroParticleEvent *events,
                                size_t event_size,
                                size_t capacity,
                                size_t *count);
PyroStatus pyro_emitter_position(PyroWorld world, PyroEmitter emitter, PyroVec2 *position);
PyroStatus pyro_emitter_move_to(PyroWorld world, PyroEmitter emitter, PyroVec2 position);
PyroStatus pyro_emitter_teleport(PyroWorld world, PyroEmitter emitter, PyroVec2 position);
PyroStatus pyro_emitter_stop(PyroWorld world, PyroEmitter emitter);
PyroStatus pyro_emitter_set_target(PyroWorld world, PyroEmitter emitter, PyroVec2 target);
PyroStatus pyro_emitter_set_rate(PyroWorld world, PyroEmitter emitter, PyroFixed factor);
PyroStatus pyro_emitter_set_turn(PyroWorld world, PyroEmitter emitter, PyroFixed degrees);
PyroStatus pyro_emitter_set_tint(PyroWorld world, PyroEmitter emitter, PyroColor tint);
PyroStatus pyro_emitter_set_scale(PyroWorld world, PyroEmitter emitter, PyroFixed factor);
PyroStatus pyro_emitter_set_speed(PyroWorld world, PyroEmitter emitter, PyroFixed factor);
PyroStatus pyro_set_tiles(PyroWorld world, const PyroTiles *tiles, size_t tiles_size);
PyroStatus pyro_set_tile(PyroWorld world, uint32_t column, uint32_t row, bool is_solid);
PyroStatus pyro_set_colliders(PyroWorld world,
                              const PyroCollider *colliders,
                              size_t collider_size,
                              size_t count);
PyroStatus pyro_cast_ray(PyroWorld world,
                         PyroTeams of_teams,
                         PyroVec2 from,
                         PyroVec2 to,
                         PyroRayHit *hit,
                         size_t hit_size);
PyroStatus pyro_battle_events(PyroWorld world,
                              PyroBattleEvent *events,
                              size_t event_size,
                              size_t capacity,
                              size_t *count);
PyroStatus pyro_set_field(PyroWorld world, PyroRect field);
PyroStatus pyro_set_time_scale(PyroWorld world, PyroTeams of_teams, PyroFixed scale);
PyroStatus pyro_random(PyroWorld world, uint32_t limit, uint32_t *number);
PyroStatus pyro_blast(PyroWorld world, const PyroBlast *blast, size_t blast_size, uint32_t *reached);
PyroStatus pyro_spawn(PyroWorld world, uint32_t kind, PyroVec2 position, uint32_t *actor);
PyroStatus pyro_actor_info(PyroWorld world, uint32_t actor, PyroActorInfo *info, size_t info_size);
PyroStatus pyro_list_actors(PyroWorld world,
                            const PyroQuery *query,
                            size_t query_size,
                            PyroActorInfo *actors,
                            size_t actor_size,
                            size_t capacity,
                            size_t *count);
PyroStatus pyro_nearest_actor(PyroWorld world, PyroTeams of_teams, PyroVec2 point, uint32_t *actor);
PyroStatus pyro_actor_move_to(PyroWorld world, uint32_t actor, PyroVec2 position);
PyroStatus pyro_actor_teleport(PyroWorld world, uint32_t actor, PyroVec2 position);
PyroStatus pyro_actor_set_velocity(PyroWorld world, uint32_t actor, PyroVec2 velocity);
PyroStatus pyro_actor_knock_back(PyroWorld world, uint32_t actor, PyroVec2 way);
PyroStatus pyro_actor_set_facing(PyroWorld world, uint32_t actor, PyroFixed degrees);
PyroStatus pyro_actor_set_scale(PyroWorld world, uint32_t actor, PyroFixed factor);
PyroStatus pyro_actor_set_tint(PyroWorld world, uint32_t actor, PyroColor tint);
PyroStatus pyro_actor_set_health(PyroWorld world, uint32_t actor, uint32_t health);
PyroStatus pyro_actor_set_data(PyroWorld world, uint32_t actor, uint32_t data);
PyroStatus pyro_actor_set_kind(PyroWorld world, uint32_t actor, uint32_t kind);
PyroStatus pyro_actor_set_upgrade(PyroWorld world,
                                  uint32_t actor,
                                  const PyroUpgrade *upgrade,
                                  size_t upgrade_size);
PyroStatus pyro_actor_make_invulnerable(PyroWorld world, uint32_t actor, PyroFixed seconds);
PyroStatus pyro_actor_grant(PyroWorld world, uint32_t actor, uint32_t power, PyroFixed seconds);
PyroStatus pyro_actor_hurt(PyroWorld world, uint32_t actor, uint32_t damage, uint32_t by);
PyroStatus pyro_actor_remove(PyroWorld world, uint32_t actor);
PyroStatus pyro_fire_pattern(PyroWorld world,
                             uint32_t pattern,
                             const PyroMuzzle *muzzle,
                             size_t muzzle_size,
                             uint32_t *fired);
PyroStatus pyro_fire_timed(PyroWorld world,
                           uint32_t pattern,
                           const PyroMuzzle *muzzle,
                           size_t muzzle_size,
                           uint32_t tick,
                           uint32_t *fired);
PyroStatus pyro_shoot(PyroWorld world,
                      uint32_t kind,
                      PyroVec2 position,
                      PyroVec2 velocity,
                      uint32_t *bullet);
PyroStatus pyro_list_bullets(PyroWorld world,
                             const PyroQuery *query,
                             size_t query_size,
                             PyroBulletInfo *bullets,
                             size_t bullet_size,
                             size_t capacity,
                             size_t *count);
PyroStatus pyro_bullet_set_velocity(PyroWorld world, uint32_t bullet, PyroVec2 velocity);
PyroStatus pyro_bullet_remove(PyroWorld world, uint32_t bullet);
PyroStatus pyro_cancel_bullets(PyroWorld world,
                               PyroTeams of_teams,
                               PyroVec2 centre,
                               PyroFixed radius,
                               uint32_t *removed);
PyroStatus pyro_start_script(PyroWorld world,
                             uint32_t script,
                             const PyroMuzzle *muzzle,
                             size_t muzzle_size,
                             uint32_t *shooter);
PyroStatus pyro_stop_script(PyroWorld world, uint32_t shooter);
PyroStatus pyro_check_script(PyroWorld world, uint32_t shooter);
PyroStatus pyro_set_rank(PyroWorld world, PyroFixed rank);
PyroStatus pyro_save(PyroWorld world, uint32_t *words, size_t capacity, size_t *count);
PyroStatus pyro_restore(PyroWorld world, const uint32_t *words, size_t count);
PyroStatus pyro_checksum(PyroWorld world, uint64_t *checksum);
PyroStatus pyro_effect_checksum(PyroWorld world, uint32_t effect, uint64_t *checksum);
PyroStatus pyro_fit(PyroRect area,
                    uint32_t width,
                    uint32_t height,
                    PyroVec2 *offset,
                    PyroFixed *zoom);
PyroStatus pyro_draw_xrgb(PyroWorld world,
                          const PyroCanvas *canvas,
                          size_t canvas_size,
                          uint32_t *pixels,
                          size_t capacity);
PyroStatus pyro_draw_rgba(PyroWorld world,
                          const PyroCanvas *canvas,
                          size_t canvas_size,
                          uint8_t *pixels,
                          size_t capacity);
PyroStatus pyro_draw_rgba_premultiplied(PyroWorld world,
                                        const PyroCanvas *canvas,
                                        size_t canvas_size,
                                        uint8_t *pixels,
                                        size_t capacity);
PyroStatus pyro_draw_rgb565(PyroWorld world,
                            const PyroCanvas *canvas,
                            size_t canvas_size,
                            uint16_t *pixels,
                            size_t capacity);
PyroStatus pyro_draw_rgb565_be(PyroWorld world,
                               const PyroCanvas *canvas,
                               size_t canvas_size,
                               uint8_t *pixels,
                               size_t capacity);
PyroStatus pyro_set_leds(PyroWorld world, const PyroLeds *leds, size_t leds_size);
PyroStatus pyro_draw_leds(PyroWorld world, PyroTime elapsed, uint8_t *levels, size_t capacity);
PyroStatus pyro_atlas_size(PyroWorld world, uint32_t *width, uint32_t *height);
PyroStatus pyro_paint_atlas(PyroWorld world, bool straight_alpha, uint8_t *rgba, size_t capacity);
PyroStatus pyro_list_quads(PyroWorld world,
                           PyroBatch *batch,
                           size_t batch_size,
                           PyroQuad *quads,
                           size_t capacity);
PyroStatus pyro_list_vertices(PyroWorld world,
                              PyroBatch *batch,
                              size_t batch_size,
                              PyroVertex *vertices,
                              size_t capacity);
PyroStatus pyro_list_sprites(PyroWorld world, PyroSpriteLists *lists, size_t lists_size);
]])

return 100
