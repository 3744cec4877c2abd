// Pyrotick for C++17: a world that frees itself, errors as exceptions, and lists as vectors.
// A World converts to a PyroWorld, so every function of pyrotick.h takes it too.

#ifndef PYROTICK_HPP
#define PYROTICK_HPP

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "pyrotick.h"

namespace pyro {

// A call that has failed, with the library's message.
class Error : public std::runtime_error {
public:
    explicit Error(PyroStatus status) : std::runtime_error(pyro_message()), status(status) {}
    PyroStatus status;
};

// Throws unless a call has succeeded.
inline void check(PyroStatus status) {
    if (status != PYRO_OK) throw Error(status);
}

// Like check, but a full pool or a handle that has ended is only false.
inline bool succeeds(PyroStatus status) {
    if (status != PYRO_FULL && status != PYRO_STALE) check(status);
    return status == PYRO_OK;
}

// Owns a world. It can be moved, and not copied.
class World {
public:
    explicit World(const PyroSetup &setup = {}) { check(pyro_create_world(&setup, sizeof setup, &handle)); }
    World(World &&other) noexcept : handle(std::exchange(other.handle, {})) {}
    World &operator=(World &&other) noexcept {
        std::swap(handle, other.handle);
        return *this;
    }
    World(const World &) = delete;
    World &operator=(const World &) = delete;
    ~World() {
        if (handle.id != 0) pyro_destroy_world(handle);
    }

    operator PyroWorld() const noexcept { return handle; }

    // These two return the effect's number.
    uint32_t add_built_in(const std::string &name, const PyroSource &source = {}) {
        return add(pyro_add_built_in, name, source);
    }
    uint32_t add_effect(const std::string &path, const PyroSource &source = {}) {
        return add(pyro_add_effect, path, source);
    }

    void load_rules(const std::string &path, const PyroSource &source = {}) {
        check(pyro_load_rules(handle, path.c_str(), &source, sizeof source));
    }

    // The number of a name in a PyroList of the rules.
    uint32_t find(uint32_t list, const std::string &name) const {
        uint32_t number = 0;
        check(pyro_find(handle, list, name.c_str(), &number));
        return number;
    }

    // While all emitters are busy, the one that it returns is stale.
    PyroEmitter fire(uint32_t effect, double x, double y) {
        PyroEmitter emitter = {};
        PyroStatus status = pyro_fire(handle, effect, pyro_vec(x, y), &emitter);
        if (status != PYRO_FULL) check(status);
        return emitter;
    }

    void step() { check(pyro_step(handle)); }
    void advance(double seconds) { check(pyro_advance(handle, pyro_seconds(seconds))); }
    uint32_t ticks_due(double seconds) {
        uint32_t ticks = 0;
        check(pyro_ticks_due(handle, pyro_seconds(seconds), &ticks));
        return ticks;
    }

    PyroWorldInfo info() const {
        PyroWorldInfo info = {};
        check(pyro_world_info(handle, &info, sizeof info));
        return info;
    }

    // A texture of R, G, B and A bytes with premultiplied alpha.
    struct Atlas {
        uint32_t width = 0, height = 0;
        std::vector<uint8_t> rgba;
    };

    Atlas atlas() const {
        Atlas atlas;
        check(pyro_atlas_size(handle, &atlas.width, &atlas.height));
        atlas.rgba.resize(size_t{4} * atlas.width * atlas.height);
        check(pyro_paint_atlas(handle, false, atlas.rgba.data(), atlas.rgba.size()));
        return atlas;
    }

    // These replace what their vectors hold. Keep those from frame to frame, and they soon stop allocating.
    void list(std::vector<PyroQuad> &quads, std::vector<PyroRun> &runs) const { list(pyro_list_quads, 1, quads, runs); }
    void list(std::vector<PyroVertex> &vertices, std::vector<PyroRun> &runs) const {
        list(pyro_list_vertices, 4, vertices, runs);
    }
    void list(std::vector<PyroBattleEvent> &events) const {
        fill(events, [&](size_t *count) {
            return pyro_battle_events(handle, events.data(), sizeof(PyroBattleEvent), events.size(), count);
        });
    }
    void list(std::vector<PyroParticleEvent> &events) const {
        fill(events, [&](size_t *count) {
            return pyro_particle_events(handle, events.data(), sizeof(PyroParticleEvent), events.size(), count);
        });
    }
    void save(std::vector<uint32_t> &snapshot) const {
        fill(snapshot, [&](size_t *count) { return pyro_save(handle, snapshot.data(), snapshot.size(), count); });
    }

    void restore(const std::vector<uint32_t> &snapshot) {
        check(pyro_restore(handle, snapshot.data(), snapshot.size()));
    }

private:
    PyroWorld handle = {};

    template <typename Add> uint32_t add(Add add, const std::string &name, const PyroSource &source) {
        uint32_t effect = 0;
        check(add(handle, name.c_str(), &source, sizeof source, &effect));
        return effect;
    }

    // Room beyond the last count spares most frames a second call.
    template <typename Item, typename Write> static void fill(std::vector<Item> &items, Write write) {
        size_t count = items.size();
        PyroStatus status = PYRO_SHORT;
        while (status == PYRO_SHORT) {
            items.resize(count + count / 16 + 16);
            status = write(&count);
        }
        items.resize(status == PYRO_OK ? count : 0);
        check(status);
    }

    template <typename List, typename Item>
    void list(List list, size_t items_each, std::vector<Item> &items, std::vector<PyroRun> &runs) const {
        PyroBatch batch = {};
        batch.run_count = runs.size();
        fill(items, [&](size_t *count) {
            runs.resize(batch.run_count + 4);
            batch.runs = runs.data();
            batch.run_capacity = runs.size();
            PyroStatus status = list(handle, &batch, sizeof batch, items.data(), items.size());
            runs.resize(batch.run_count);
            *count = items_each * batch.count;
            return status;
        });
    }
};

} // namespace pyro

#endif
