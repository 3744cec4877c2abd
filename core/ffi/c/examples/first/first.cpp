// Plays a second of fireworks, and lists them for a GPU.
#include <iostream>

#include <pyrotick.hpp>

int main() try {
    pyro::World world;
    world.fire(world.add_built_in("fireworks"), 400, 300);
    for (int frame = 0; frame < 60; frame++) world.advance(1.0 / 60);

    std::vector<PyroQuad> quads;
    std::vector<PyroRun> runs;
    world.list(quads, runs);
    std::cout << quads.size() << " quads in " << runs.size() << " draw call\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
