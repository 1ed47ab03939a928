#include "core/text/chat/render.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;

namespace {

jinja::Value jinjaValueOf(const nlohmann::json& json) {
    if (json.is_primitive())
        return json.is_string() ? jinja::Value(json.get<std::string>())
               : json.is_null() ? jinja::Value(nullptr)
                                : jinja::Value(json.get<double>());
    jinja::Values keys;
    jinja::Values values;
    for (const auto& entry : json.items()) {
        keys.emplace_back(entry.key());
        values.push_back(jinjaValueOf(entry.value()));
    }
    return json.is_array() ? jinja::Value(jinja::Value::Kind::List, values)
                           : jinja::Value(jinja::Value::Kind::Dictionary, keys, values);
}

std::string timesOver(const std::string& text, int count) {
    std::string all;
    while (count-- > 0)
        all += text;
    return all;
}

void checkRefusals(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [source, cause] : cases) {
        INFO(source.substr(0, 200));
        CHECK_THROWS_WITH(jinja::render(source, {}, {}), Contains(cause));
    }
}

} // namespace

TEST_CASE("Templates give what Python's Jinja gives, and fail where it fails", "[chat]") {
    const nlohmann::json language = test::readJson("tests/fixtures/chat/expected.json")["language"];
    const std::tm now{
        .tm_sec = 6, .tm_min = 5, .tm_hour = 14, .tm_mday = 9, .tm_mon = 2, .tm_year = 125, .tm_yday = 67};
    jinja::Variables variables;
    for (const auto& entry : language["variables"].items())
        variables[entry.key()] = jinjaValueOf(entry.value());
    REQUIRE(language["outputs"].size() > 50);
    for (const auto& entry : language["outputs"].items()) {
        INFO(entry.key());
        if (entry.value().is_null())
            CHECK_THROWS_AS(jinja::render(entry.key(), variables, now), Error);
        else
            CHECK(jinja::render(entry.key(), variables, now) == entry.value().get<std::string>());
    }
}

TEST_CASE("What a template can't do here is refused by name", "[chat]") {
    checkRefusals({{"{% include 'other' %}", "{% include %}"},
                   {"{% break %}", "{% break %}"},
                   {"{{ 'a' | wordwrap(3) }}", "|wordwrap"},
                   {"{{ 1 is callable }}", "is callable"},
                   {"{{ 'a'.zfill(3) }}", ".zfill()"},
                   {"{{ {'items': 1}.items }}", ".items"},
                   {"{{ lipsum() }}", "lipsum()"},
                   {"{{ '%d' % 1 }}", "“%”"},
                   {"{{ 1 < 2 < 3 }}", "a < b < c"},
                   {"{{ '<' + 'a' | safe }}", "safe"},
                   {"{{ 'ß' | upper }}", "ß"},
                   {"{{ [1] | tojson(width=3) }}", "tojson(width=)"},
                   {"{{ strftime_now('%Z') }}", "%Z"},
                   {"{{ 999999999 * 999999999 }}", "999999999 * 999999999"},
                   {"{{ user.name }}", "“user”, which is not defined"},
                   {"\n\n{{ 1 1 }}", "line 3"},
                   {"{{ raise_exception('No system turn.') }}", "No system turn."}});
}

TEST_CASE("A template is bounded in depth, steps and size", "[chat][limits]") {
    const std::string grow = "{% set s = namespace(x='ab') %}{% for i in range(999) %}{% set s.x = ";
    checkRefusals({{"{{ " + timesOver("(", 50000) + " }}", "nested"},
                   {"{{ " + timesOver("-", 50000) + " }}", "nested"},
                   {"{{ " + timesOver("not ", 50000) + " }}", "nested"},
                   {"{{ 1" + timesOver("+1", 50000) + " }}", "nested"},
                   {timesOver("{% if 1 %}", 20000), "nested"},
                   {"{% if 1 %}" + timesOver("{% elif 1 %}", 20000), "nested"},
                   {"{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "nested"},
                   {grow + "[s.x] %}{% endfor %}", "nested"},
                   {grow + "[s.x, s.x] %}{% endfor %}", "4194304 bytes"},
                   {grow + "s.x + s.x %}{% endfor %}", "4194304 bytes"},
                   {"{{ 'a' * 99999999999 }}", "4194304 bytes"},
                   {"{{ range(99999999999) }}", "4194304 bytes"},
                   {"{{ ('a' * 9999).replace('a', 'b' * 9999) }}", "4194304 bytes"},
                   {"{% for i in range(999) %}{{ 'a' * 9999 }}{% endfor %}", "4194304 bytes"},
                   {"{{ 'a' * 2000 in 'a' * 3000 }}", "1024 bytes"},
                   {"{{ {" + timesOver("1: 1, ", 1025) + "} }}", "1024 entries"},
                   {timesOver("{% for i in range(999) %}", 3) + timesOver("{% endfor %}", 3), "steps"},
                   {std::string(jinja::maxSourceBytes + 1, 'a'), "limit is 262144"}});
}
