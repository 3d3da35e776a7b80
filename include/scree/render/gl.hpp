#pragma once

#include <glad/gl.h>

#include <glm/mat4x4.hpp>
#include <span>
#include <string>
#include <string_view>

#include "scree/base/coords.hpp"

/// Wrappers that own OpenGL objects, and free them on destruction.
namespace scree::gl {

/// Returns the `#version` line, and any precision qualifiers, that a drawing shader must start with.
const char* language();

/// Returns whether the driver has been reset, which destroys all objects.
inline bool is_context_lost() {
    return GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}

class Object {
public:
    using Make = void (*)(GLsizei, GLuint*);
    using Free = void (*)(GLsizei, const GLuint*);

    Object(Make make, Free free) : free_(free) { make(1, &id_); }
    ~Object() { free_(1, &id_); }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    GLuint id() const { return id_; }

private:
    GLuint id_ = 0;
    Free free_;
};

class Texture {
public:
    /// Every kind has four channels of eight bits. `Colors` is filtered linearly, `Pattern` also repeats, and
    /// `Mipmapped` also has mipmaps. `Integers` is unsigned and unfiltered.
    enum class Kind : std::uint8_t { Colors, Pattern, Mipmapped, Integers };

    explicit Texture(Kind kind) : kind_(kind) {}

    GLuint id() const { return object_.id(); }
    Point size() const { return size_; }
    void resize(Point size);
    void upload(Rect area, const void* texels) const;
    void bind(int unit) const;
    /// Updates the mipmaps of a `Mipmapped` texture. Call it after drawing on one.
    void generate_mipmaps() const;

private:
    GLenum format() const { return kind_ == Kind::Integers ? GL_RGBA_INTEGER : GL_RGBA; }

    Object object_{glGenTextures, glDeleteTextures};
    Kind kind_;
    Point size_;
};

class Program {
public:
    /// Builds a program from two files in shaders/. Either may call the functions of common.glsl, and a
    /// fragment shader whose name starts with "lit_" also those of lit.glsl.
    Program(std::string_view vertex_file, std::string_view fragment_file);
    /// Builds a program with a single shader of the given kind, from its complete source.
    Program(const std::string& source, std::string_view name, GLenum kind);
    ~Program() { glDeleteProgram(id_); }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    void use() const { glUseProgram(id_); }
    void set(const char* name, float value) const { glUniform1f(locate(name), value); }
    void set(const char* name, int value) const { glUniform1i(locate(name), value); }
    void set(const char* name, unsigned value) const { glUniform1ui(locate(name), value); }
    void set(const char* name, Point value) const { glUniform2i(locate(name), value.x, value.y); }
    void set(const char* name, Vec2 value) const { glUniform2f(locate(name), value.x, value.y); }
    void set(const char* name, glm::vec3 value) const { glUniform3fv(locate(name), 1, &value[0]); }
    void set(const char* name, glm::vec4 value) const { glUniform4fv(locate(name), 1, &value[0]); }
    void set(const char* name, std::span<const glm::vec4> values) const {
        glUniform4fv(locate(name), static_cast<GLsizei>(values.size()), &values[0][0]);
    }
    void set(const char* name, const glm::mat4& value) const {
        glUniformMatrix4fv(locate(name), 1, GL_FALSE, &value[0][0]);
    }
    void set(const char* name, const Texture& texture, int unit) const;

private:
    void link(std::string_view name) const;
    GLint locate(const char* name) const { return glGetUniformLocation(id_, name); }

    GLuint id_;
};

}  // namespace scree::gl
