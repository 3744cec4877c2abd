// Draws a world with OpenGL 3.3, as instances of one square. Copy this file into your game, and include it after
// your OpenGL loader.
#pragma once

#include <cstddef>

#include <pyrotick.hpp>

class Renderer {
public:
    // Make it once the world's files are loaded, and keep it as long as the context.
    explicit Renderer(const pyro::World &world) : program(glCreateProgram()) {
        attach(GL_VERTEX_SHADER, R"(#version 330 core
            uniform vec2 size;
            layout(location = 0) in vec2 centre;
            layout(location = 1) in vec4 axes;
            layout(location = 2) in vec4 uv;
            layout(location = 3) in vec4 color;
            out vec2 texel;
            out vec4 tint;
            void main() {
                vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
                vec2 place = centre + mat2(axes) * (corner * 2 - 1);
                gl_Position = vec4((place / size * 2 - 1) * vec2(1, -1), 0, 1);
                texel = mix(uv.xy, uv.zw, corner);
                tint = color;
            })");
        attach(GL_FRAGMENT_SHADER, R"(#version 330 core
            uniform sampler2D atlas;
            in vec2 texel;
            in vec4 tint;
            out vec4 pixel;
            void main() { pixel = tint * texture(atlas, texel); })");
        glLinkProgram(program);
        GLint is_linked = 0;
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        if (!is_linked) throw std::runtime_error("the shaders do not link");

        pyro::World::Atlas atlas = world.atlas();
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, GLsizei(atlas.width), GLsizei(atlas.height), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, atlas.rgba.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glGenerateMipmap(GL_TEXTURE_2D);
        glGenVertexArrays(1, &layout);
        glGenBuffers(1, &buffer);
    }

    // Shows so much of the world in the viewport. That is one draw call, unless layers multiply or screen.
    void draw(const pyro::World &world, float width, float height) {
        world.list(quads, runs);
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "size"), width, height);
        glBindTexture(GL_TEXTURE_2D, texture);
        glBindVertexArray(layout);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(quads.size() * sizeof(PyroQuad)), quads.data(), GL_STREAM_DRAW);
        glEnable(GL_BLEND);
        for (const PyroRun &run : runs) {
            size_t first = run.first * sizeof(PyroQuad);
            point(0, 2, first + offsetof(PyroQuad, centre));
            point(1, 4, first + offsetof(PyroQuad, across));
            point(2, 4, first + offsetof(PyroQuad, uv));
            point(3, 4, first + offsetof(PyroQuad, color));
            glBlendFunc(run.blend == PYRO_MULTIPLY ? GL_DST_COLOR : GL_ONE,
                        run.blend == PYRO_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, GLsizei(run.count));
        }
    }

private:
    GLuint program, texture = 0, layout = 0, buffer = 0;
    std::vector<PyroQuad> quads;
    std::vector<PyroRun> runs;

    void attach(GLenum type, const char *source) const {
        GLuint shader = glCreateShader(type);
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }

    static void point(GLuint attribute, GLint floats, size_t offset) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const void *start = reinterpret_cast<const void *>(offset);
        glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, sizeof(PyroQuad), start);
        glVertexAttribDivisor(attribute, 1);
        glEnableVertexAttribArray(attribute);
    }
};
