// What a script can and cannot do in Lua itself, whatever it is the script of.

#include <cmath>
#include <set>

#include "scree/base/elementary.hpp"
#include "scree/script/runner.hpp"
#include "support/random_scene.hpp"
#include "support/scripts.hpp"

namespace scree::test {

TEST_CASE("A script has only the functions that can do no harm") {
    CHECK(outcome_of(update_of("local names = {} for name in pairs(_ENV) do names[#names + 1] = name end "
                               "print(table.concat(names, ' '))")) ==
          "assert error ipairs math next pairs print select string table tonumber tostring type update");
    CHECK(outcome_of(update_of("print(('').find, ('').gsub, ('').dump, ('').pack, math.randomseed)")) ==
          "nil  nil  nil  nil  nil");
    CHECK(mentions(outcome_of("\x1bLua"), "binary chunk"));
}

TEST_CASE("Nothing that a script can see differs between platforms or runs") {
    const auto [code, printed] = GENERATE(table<std::string, std::string>({
        {"print({}, print, string.format('%p', 'a'))", "table: ?  function: ?  ?"},
        {"print(0/0, -(0/0), 1/0, ('%5.2f'):format(0/0), 0/0 .. '')", "nan  nan  inf  nan  nan"},
        {"print(2^10, 2^-2, 9^0.5, (-2)^3, math.log(1000, 10), math.log(8, 2))",
         "1024.0  0.25  3.0  -8.0  3.0  3.0"},
        {"print(1e15, 0.1, 0x1.8p1, 7 // 2, 7.5 % 2, math.mininteger)",
         "1e+15  0.1  3.0  3  1.5  -9223372036854775808"},
        {"local s = '' for k in pairs{b = 1, a = 1, [true] = 1, [2.5] = 1, [9] = 1, [-1] = 1} do s = s .. "
         "tostring(k) .. ' ' end print(s)",
         "-1 9 2.5 a b true "},
        {"local t = {z = 1, y = 2} print(next(t), next(t, 'y'), next(t, 'z'), next{})", "y  z  nil  nil"},
        {"local t = {a = 1, b = 2, c = 3} for k in pairs(t) do print(k) t.b = nil end", "a\nc"},
        {"print(('aé'):upper(), 'B' < 'a')", "Aé  true"},
    }));
    CHECK(outcome_of(update_of(code)) == printed);
}

TEST_CASE("Scree's own elementary functions agree with the C library's") {
    Random random(GENERATE(range(0, seeds(20))));
    for (int trial = 0; trial < 200; ++trial) {
        const double x = random.between(-60, 60);
        const double y = random.between(-8, 8);
        CAPTURE(x, y);
        CHECK(std::abs(exponential(x) / std::exp(x) - 1) < 1e-14);
        CHECK(std::abs(logarithm(std::exp(x)) - x) < 1e-14 * std::max(1.0, std::abs(x)));
        CHECK(std::abs(arc_tangent(y, x) / std::atan2(y, x) - 1) < 1e-14);
        CHECK(std::abs(power(std::abs(x), y) / std::pow(std::abs(x), y) - 1) < 1e-13);
    }
    CHECK(power(0, 0.3) == 0);
    CHECK(std::isnan(power(-1, 0.3)));
    CHECK(std::isinf(exponential(1e300)));
}

TEST_CASE("State in a global, an upvalue or a table of the top level is refused, with where to keep it") {
    const std::string script = GENERATE(
        as<std::string>(), "\nfunction update() n = 1 end", "n = 0\nfunction update() n = n + 1 end",
        "local n = 0\nfunction update() n = n + 1 end", "local t = {{}}\nfunction update() t[1].a = 1 end",
        "local t = {1}\nfunction update() t[1] = 2 end",
        "local t = {}\nfunction update() table.insert(t, 1) end",
        "local t = {2, 1}\nfunction update() table.sort(t) end", "\nfunction update() math.pi = 3 end",
        "\nfunction update(atom) atom.get = 1 end", "\nfunction update() _ENV = {} end",
        "local step = pairs{1, 2}\nfunction update() step() end",
        "string.kept = {} string = nil\nfunction update() ('').kept.n = 1 end",
        "local function counter() local n = 0 return function()\nn = n + 1 end end update = counter()");
    CAPTURE(script);
    const std::string outcome = outcome_of(script);
    CHECK(mentions(outcome, "goo, line 2"));
    CHECK(mentions(outcome, "atom.state"));
}

TEST_CASE("A function may change its own locals and tables, and read those of the top level") {
    CHECK(outcome_of("local steps = {3, 4}\n" + update_of(R"(
        local sum, own = 0, {}
        local function add(n) sum = sum + n own[#own + 1] = n end
        for _, n in pairs(steps) do add(n) end
        print(sum, #own, #steps))")) == "7  2  2");
}

TEST_CASE("A script that would hang or fill memory is stopped at its line") {
    const auto [code, cause] = GENERATE(table<std::string, std::string>({
        {"while true do end", "instructions"},
        {"::again:: goto again", "instructions"},
        {"local function f() return f() end f()", "instructions"},
        {"local function f() return 1 + f() end f()", "stack overflow"},
        {"local function f(...) return f(1, ...) end f()", "instructions"},
        {"local function f() table.sort({1, 2}, f) end f()", "stack overflow"},
        {"local s = 'x' while true do s = s .. s end", "bytes"},
        {"local t = {} for i = 1, 1e9 do t[i] = {} end", "memory"},
        {"local t = {} for i = 1, 1e9 do t[i * 1023 * 511] = 1 end", "instructions"},
        {"local f while true do local g = f f = function() return g end end", "memory"},
        {"string.rep('', 1e18)", "instructions"},
        {"string.rep('abc', 9000)", "bytes"},
        {"table.move({}, 1, 1e15, 2)", "instructions"},
        {"table.unpack({}, 1, 1e6)", "too many"},
        {"local t = {} for i = 60, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 1)", "instructions"},
        {"local s, t = ('x'):rep(9000), {} for i = 1, 900 do t[i] = s end table.concat(t)", "bytes"},
        {"local t = {} t[t] = 1", "keys"},
        {"error({})", "not text"},
        {"string.format('%a', 1)", "hexadecimal"},
    }));
    CAPTURE(code);
    const std::string outcome = outcome_of("\n\n" + update_of(code));
    CAPTURE(outcome);
    CHECK(mentions(outcome, "the script of goo, line 3: "));
    CHECK(mentions(outcome, cause));
}

TEST_CASE("A script that cannot load says why") {
    CHECK(mentions(outcome_of("\nfunction update(atom"), "line 2: ')' expected"));
    CHECK(mentions(outcome_of("while true do end"), "instructions"));
    CHECK(mentions(outcome_of("function Update() end"), "no function update"));
    CHECK(mentions(outcome_of("local n = math.random()"), "only inside a function"));
    CHECK(mentions(outcome_of("x = " + std::string(5000, '(')), "overflow"));
}

TEST_CASE("A call's cost does not depend on what its interpreter has run before") {
    static constexpr std::array<ScriptMember, 1> members{
        {{.name = "one", .read = [](Call& call) { call.give(1); }}}};
    static constexpr ScriptClass thing{"thing", "nothing", members};
    const Script script(R"(
        local holes = {1, 2, nil, 4, nil, nil, 7, nil}
        function run(thing)
          local made = {}
          for i = 1, #holes + #thing do made["key" .. i] = ("long"):rep(20 + i) end
          for i = 1, 300 do made[i] = {tostring(i * 0.5), holes[i % 9], thing == made, thing.one} end
          for key in pairs(made) do made[key] = nil end
        end)");
    ScriptRunner runner(script, thing);
    std::set<std::int64_t> costs;
    for (int round = 0; round < 60; ++round) {
        std::int64_t used = 0;
        REQUIRE_FALSE(runner.call("run", {}, script_limits::scene_call, used));
        costs.insert(used);
    }
    CHECK(costs.size() == 1);
}

TEST_CASE("What a script prints or raises stays one line of text") {
    CHECK(outcome_of(update_of(R"(print("a\27[2J\n\255%s"))")) == "a [2J \uFFFD%s");
    CHECK(mentions(outcome_of(update_of(R"(error("a\27\nb"))")), "line 1: a  b"));
    CHECK(outcome_of(update_of("print(('x'):rep(9000))")).size() < 210);
    CHECK(std::ranges::count(outcome_of(update_of("for i = 1, 99 do print(i) end")), '\n') == 19);
}

}  // namespace scree::test
