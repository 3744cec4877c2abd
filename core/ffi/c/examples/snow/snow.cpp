// Snow in a window, which blows towards the pointer. `snow FILE` plays an effect of your own.
// `snow FILE TICKS PICTURE` runs so many ticks, prints the checksum, and saves the last frame as raw RGBA.
#include <cinttypes>
#include <cstdio>
#include <fstream>

#include <GL/glew.h>
#include <GLFW/glfw3.h>

#include "renderer.hpp"

static void save_frame(const char *path, int width, int height) {
    std::vector<char> row(4 * size_t(width));
    std::ofstream file(path, std::ios::binary);
    for (int y = height - 1; y >= 0; y--) {
        glReadPixels(0, y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        file.write(row.data(), std::streamsize(row.size()));
    }
    if (!file.flush()) throw std::runtime_error(std::string(path) + ": cannot be written");
}

int main(int count, char **arguments) try {
    pyro::World world;
    uint32_t snow = count > 1 ? world.add_effect(arguments[1]) : world.add_built_in("snow");
    PyroEffectInfo info;
    pyro::check(pyro_effect_info(world, snow, &info, sizeof info));
    world.fire(snow, pyro_double(info.origin.x), pyro_double(info.origin.y));
    auto width = float(pyro_double(info.frame.max.x)), height = float(pyro_double(info.frame.max.y));

    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(int(width), int(height), "Snow", nullptr, nullptr);
    glfwMakeContextCurrent(window);
    if (!window || glewInit() != GLEW_OK) throw std::runtime_error("there is no window with OpenGL 3.3");
    glfwSwapInterval(1);
    Renderer renderer(world);
    auto level = [&](int shift) { return float(info.background >> shift & 255) / 255; };
    glClearColor(level(24), level(16), level(8), 1);

    for (double last = glfwGetTime(); !glfwWindowShouldClose(window); glfwPollEvents()) {
        if (count > 3) {
            for (int ticks = std::stoi(arguments[2]); ticks > 0; ticks--) world.step();
        } else {
            double x = 0, now = glfwGetTime();
            glfwGetCursorPos(window, &x, nullptr);
            if (glfwGetWindowAttrib(window, GLFW_HOVERED))
                pyro_effect_set_wind(world, snow, pyro_vec((x - width / 2) / 8, 0));
            world.advance(now - std::exchange(last, now));
        }
        int columns = 0, rows = 0;
        glfwGetFramebufferSize(window, &columns, &rows);
        glViewport(0, 0, columns, rows);
        glClear(GL_COLOR_BUFFER_BIT);
        renderer.draw(world, width, height);
        if (count > 3) {
            uint64_t checksum = 0;
            pyro::check(pyro_effect_checksum(world, snow, &checksum));
            std::printf("%016" PRIx64 "\n", checksum);
            save_frame(arguments[3], columns, rows);
            break;
        }
        glfwSwapBuffers(window);
    }
    glfwTerminate();
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
