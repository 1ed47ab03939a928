#include "core/io/unicode.h"
#include "core/text/chat/chat_template.h"
#include "core/text/chat/value.h"
#include "tests/fuzz/target.h"

namespace attnlab::fuzz {
namespace {

void runChat(std::string_view input) {
    const ChatTemplate chatTemplate{std::string(input), {{"bos_token", "<s>"}, {"eos_token", "</s>"}}};
    const std::string output = chatTemplate.around(" Héllo {{ 世界 }}\n", {.tm_mday = 1});
    require(output == validUtf8(output), "a template's output is UTF-8");
    require(output.size() <= jinja::maxValueBytes, "a template's output is bounded");
}

Inputs chatSeeds() {
    return filesIn("tests/fixtures/chat/templates");
}

} // namespace

const Target chat{"chat", runChat, chatSeeds};

} // namespace attnlab::fuzz
