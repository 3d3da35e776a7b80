#pragma once

/// Characters of the Font Awesome font.
namespace scree::icon {

inline constexpr const char* animation = "\uf03d";
inline constexpr const char* ball = "\uf1e3";
inline constexpr const char* blast = "\uf1e2";
inline constexpr const char* blow = "\uf11d";
inline constexpr const char* body = "\uf040";
inline constexpr const char* box = "\uf1b2";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* camera = "\uf030";
inline constexpr const char* clear = "\uf1f8";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* cool = "\uf2dc";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* cut = "\uf0c4";
inline constexpr const char* ellipse = "\uf111";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* fill = "\uf043";
inline constexpr const char* fit = "\uf066";
inline constexpr const char* flask = "\uf0c3";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* full_screen = "\uf0b2";
inline constexpr const char* gallery = "\uf009";
inline constexpr const char* grab = "\uf255";
inline constexpr const char* heat = "\uf06d";
inline constexpr const char* help = "\uf059";
inline constexpr const char* inspect = "\uf05b";
inline constexpr const char* line = "\uf07e";
inline constexpr const char* mirror = "\uf0ec";
inline constexpr const char* motor = "\uf013";
inline constexpr const char* new_world = "\uf016";
inline constexpr const char* open = "\uf07c";
inline constexpr const char* palette = "\uf0db";
inline constexpr const char* pan = "\uf047";
inline constexpr const char* paste = "\uf0ea";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* pick = "\uf1fb";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* plank = "\uf068";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* player = "\uf1ae";
inline constexpr const char* pump = "\uf055";
inline constexpr const char* push = "\uf101";
inline constexpr const char* rectangle = "\uf0c8";
inline constexpr const char* redo = "\uf064";
inline constexpr const char* reset = "\uf021";
inline constexpr const char* rewind = "\uf04a";
inline constexpr const char* rope = "\uf0c1";
inline constexpr const char* rotate = "\uf01e";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* search = "\uf002";
inline constexpr const char* select = "\uf125";
inline constexpr const char* settings = "\uf1de";
inline constexpr const char* stamp = "\uf02e";
inline constexpr const char* step = "\uf051";
inline constexpr const char* suck = "\uf056";
inline constexpr const char* text = "\uf031";
inline constexpr const char* undo = "\uf112";
inline constexpr const char* zoom_in = "\uf00e";
inline constexpr const char* zoom_out = "\uf010";

}  // namespace scree::icon
