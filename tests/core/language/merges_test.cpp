#include "core/text/pretrained/byte_alphabet.h"
#include "core/text/pretrained/load.h"
#include "core/text/pretrained/merges.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using nlohmann::json;

namespace {

constexpr std::array mergedTexts{"She has a red car.", "我喜欢吃洋葱。",
                                 "aaaaaa  the then 魑🙂</s>unbelievable"};

std::string bytesBetween(const MergeHistory& history, int first, int end) {
    std::string bytes;
    for (int i = first; i < end; ++i)
        bytes += history.symbols[i];
    return bytes;
}

} // namespace

TEST_CASE("The merges of a text are those of tokenizer.json, in its order, and end in the text's tokens",
          "[merges]") {
    const auto tokenizer = loadPretrainedTokenizer("resources/models/tiny-gpt");
    static const json model = test::readJson("resources/models/tiny-gpt/tokenizer.json")["model"];
    const std::string text = GENERATE(from_range(mergedTexts));
    const MergeHistory history = mergeHistory(*tokenizer, text).value();
    const auto count = static_cast<int>(history.symbols.size());
    CHECK(bytesBetween(history, 0, count) == text);
    CHECK(std::ranges::is_sorted(history.merges, {}, &MergeStep::rank));

    std::map<int, int> ends;
    for (int i = 0; i < count; ++i)
        ends[i] = i + 1;
    for (const MergeStep& merge : history.merges) {
        CHECK(model["merges"][merge.rank] ==
              json::array({inByteAlphabet(bytesBetween(history, merge.first, merge.middle)),
                           inByteAlphabet(bytesBetween(history, merge.middle, merge.end))}));
        REQUIRE((ends.at(merge.first) == merge.middle && ends.at(merge.middle) == merge.end));
        ends.erase(merge.middle);
        ends[merge.first] = merge.end;
    }
    std::vector<int> ids;
    for (const auto& [first, end] : ends)
        ids.push_back(model["vocab"].at(inByteAlphabet(bytesBetween(history, first, end))));
    CHECK(ids == test::tokenIds(tokenizer->encode(text)));
}

TEST_CASE("Every byte-pair tokenizer tells its merges, and no other does", "[merges]") {
    for (const char* name : {"gpt2", "llama", "qwen2", "gemma", "gpt-neox", "roberta"}) {
        const auto tokenizer = loadPretrainedTokenizer(std::string("tests/fixtures/tokenizers/") + name);
        for (const char* text : mergedTexts) {
            INFO(name << ": " << text);
            const MergeHistory history = mergeHistory(*tokenizer, text).value();
            CHECK(history.symbols.size() - history.merges.size() == tokenizer->encode(text).size());
        }
    }
    for (const char* name : {"bert", "t5"})
        CHECK_FALSE(
            mergeHistory(*loadPretrainedTokenizer(std::string("tests/fixtures/tokenizers/") + name), "a"));
}
