#include "core/formats/text_lines.h"
#include "core/io/unicode.h"
#include "core/training/files/training_data.h"
#include "tests/fuzz/target.h"

#include <algorithm>

namespace attnlab::fuzz {
namespace {

/// The length picks the options, so that the seeds stay plain files.
TextOptions optionsFor(std::string_view input) {
    const std::size_t choice = input.size() % 16;
    return {.encoding = choice == 0   ? "gbk"
                        : choice == 1 ? "cp1252"
                                      : "",
            .header = choice / 2 == 1 ? std::optional(choice == 2) : std::nullopt};
}

void requireTrainable(const TrainingText& read) {
    require(read.lines.ends_with('\n') && validUtf8(read.lines) == read.lines, "the lines are UTF-8");
    for (const std::string_view line : linesIn(read.lines)) {
        const std::size_t tab = read.pairs ? line.find('\t') : line.size();
        require(tab > 0 && tab <= maxPassageBytes && line.size() - tab <= maxPassageBytes + 1,
                "no side is empty or too long");
        require(!read.pairs || (std::ranges::count(line, '\t') == 1 && tab + 1 < line.size()),
                "a pair has two sides");
    }
    // Learning a tokenizer takes far longer than reading.
    if (read.lines.size() % 8 != 0)
        return;
    const TrainingDataPtr data = textData(read, "input");
    for (const Example& example : data->unseen)
        require(std::ssize(example.tokens) <= data->maxTokens &&
                    std::ssize(example.source) <= data->maxTokens,
                "an example fits the model");
}

void runCorpus(std::string_view input) {
    const TextOptions options = optionsFor(input);
    for (const std::string& line : textLines(input, options.encoding, "input"))
        require(validUtf8(line) == line && line.find_first_of("\r\n") == std::string::npos,
                "a line is one line of UTF-8");
    const TrainingText read = readCorpus(input, "input", options);
    const auto letters = [](std::string_view words) {
        return std::ranges::count_if(words, [](char c) { return c > ' ' && c < 127; });
    };
    require(letters(read.lines) == letters(plainTextOf(input, "input", options)), "no letter is lost");
    requireTrainable(read);
}

} // namespace

const Target corpusFile{"corpus", runCorpus, [] { return filesIn("tests/fuzz/seeds/corpus"); }};
const Target pairsFile{
    "pairs", [](std::string_view input) { requireTrainable(readPairs(input, "input", optionsFor(input))); },
    [] { return filesIn("tests/fuzz/seeds/pairs"); }};

} // namespace attnlab::fuzz
