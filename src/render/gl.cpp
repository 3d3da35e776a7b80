#include "scree/render/gl.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <string>

#include "scree/base/embedded.hpp"
#include "scree/platform/system.hpp"

namespace scree::gl {
namespace {

using Log = std::array<char, 2048>;

std::string source_of(std::string_view file) {
    return fmt::format("{}\n{}\n{}\n#line 1\n{}", language(), embedded_file("shaders/common.glsl"),
                       file.starts_with("lit_") ? embedded_file("shaders/lit.glsl") : "",
                       embedded_file(fmt::format("shaders/{}", file)));
}

void attach(GLuint program, GLenum kind, const std::string& source, std::string_view file) {
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    Log log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0)
        throw std::runtime_error(fmt::format("OpenGL refused the shader {}: {}", file, log.data()));
}

}  // namespace

const char* language() {
    return platform::is_browser() ? "#version 300 es\nprecision highp float; precision highp int; precision "
                                    "highp sampler2D; precision highp usampler2D;"
                                  : "#version 330 core";
}

void Texture::resize(Point size) {
    size_ = size;
    bind(0);
    const bool colors = kind_ != Kind::Integers;

    glTexImage2D(GL_TEXTURE_2D, 0, colors ? GL_RGBA8 : GL_RGBA8UI, size.x, size.y, 0, format(),
                 GL_UNSIGNED_BYTE, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, colors ? GL_LINEAR : GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, kind_ == Kind::Pattern ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    if (kind_ == Kind::Mipmapped)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

void Texture::generate_mipmaps() const {
    constexpr int coarsest = 2;
    bind(0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, coarsest);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void Texture::upload(Rect area, const void* texels) const {
    bind(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, area.left, area.top, area.width(), area.height(), format(),
                    GL_UNSIGNED_BYTE, texels);
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, id());
}

Program::Program(std::string_view vertex_file, std::string_view fragment_file) : id_(glCreateProgram()) {
    attach(id_, GL_VERTEX_SHADER, source_of(vertex_file), vertex_file);
    attach(id_, GL_FRAGMENT_SHADER, source_of(fragment_file), fragment_file);
    link(fragment_file);
}

Program::Program(const std::string& source, std::string_view name, GLenum kind) : id_(glCreateProgram()) {
    attach(id_, kind, source, name);
    link(name);
}

void Program::link(std::string_view name) const {
    glLinkProgram(id_);
    GLint linked = 0;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked != 0) return;
    Log log{};
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    throw std::runtime_error(fmt::format("OpenGL could not link the shader {}: {}", name, log.data()));
}

void Program::set(const char* name, const Texture& texture, int unit) const {
    texture.bind(unit);
    glUniform1i(locate(name), unit);
}

}  // namespace scree::gl
