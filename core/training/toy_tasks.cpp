#include "core/training/toy_tasks.h"

#include "core/training/symbol_tokenizer.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace attnlab {
namespace {

constexpr int unseenCount = 256;

constexpr int digitCount = 8;
constexpr int equalsSign = 10;
constexpr int endOfDigits = 11;

constexpr int letterCount = 26;
constexpr int inductionLength = 21;

using Answer = void (*)(std::vector<int>& digits);

Example digitExample(std::vector<int> digits, Answer answer) {
    Example example{.tokens = digits, .given = digitCount + 1};
    answer(digits);
    example.tokens.push_back(equalsSign);
    example.tokens.insert(example.tokens.end(), digits.begin(), digits.end());
    example.tokens.push_back(endOfDigits);
    return example;
}

/// Goes back to one of the letters, and round again from there. Which one can't be foreseen, so it is given.
Example repeated(std::vector<int> letters, int backTo) {
    const auto count = static_cast<int>(letters.size());
    for (int t = backTo; letters.size() < inductionLength; ++t)
        letters.push_back(int{letters[t]});
    return {.tokens = std::move(letters), .given = count + 1};
}

/// Their number and the start of the repeat both vary, so that no head can find the next letter by counting.
Example drawLetters(Random& random) {
    std::vector<int> letters(letterCount);
    std::iota(letters.begin(), letters.end(), 0);
    const int count = 5 + random.below(10);
    for (int i = 0; i < count; ++i)
        std::swap(letters[i], letters[i + random.below(letterCount - i)]);
    letters.resize(count);
    return repeated(std::move(letters), random.below(count));
}

/// The unseen examples are drawn once. Training draws again whenever it meets one of them.
DatasetPtr taskOf(std::string_view name, const std::string& symbols,
                  const std::function<Example(Random&)>& draw, const Example& showcase,
                  const TrainingSettings& defaults) {
    const auto tokenizer = std::make_shared<SymbolTokenizer>(symbols);
    Dataset task{.name = std::string(name),
                 .vocabulary = {.source = tokenizer,
                                .target = tokenizer,
                                .ends = {tokenizer->end()},
                                .neverWritten = {tokenizer->unknown()}},
                 .maxTokens = static_cast<int>(showcase.tokens.size()) - 1,
                 .unseen = {showcase},
                 .showcase = showcase,
                 .defaults = defaults,
                 .longEmbeddings = true};
    std::set<Example> withheld{showcase};
    for (Random random(0, unseenStream); withheld.size() < unseenCount;)
        if (const auto [example, fresh] = withheld.insert(draw(random)); fresh)
            task.unseen.push_back(*example);
    task.draw = [draw, withheld = std::move(withheld)](Random& random) {
        Example example = draw(random);
        while (withheld.contains(example))
            example = draw(random);
        return example;
    };
    return std::make_shared<const Dataset>(std::move(task));
}

DatasetPtr digitTask(std::string_view name, Answer answer, const TrainingSettings& defaults) {
    const auto draw = [answer](Random& random) {
        std::vector<int> digits(digitCount);
        for (int& digit : digits)
            digit = random.below(10);
        return digitExample(std::move(digits), answer);
    };
    return taskOf(name, "0123456789=", draw, digitExample({3, 1, 4, 1, 5, 9, 2, 6}, answer), defaults);
}

} // namespace

DatasetPtr toyTask(std::string_view name) {
    if (name == "reverse")
        return digitTask(name, [](std::vector<int>& digits) { std::ranges::reverse(digits); },
                         {.layers = 1, .heads = 1});
    if (name == "sort")
        return digitTask(name, [](std::vector<int>& digits) { std::ranges::sort(digits); }, {.steps = 600});
    if (name == "copy")
        return digitTask(name, [](std::vector<int>&) {}, {.layers = 1, .heads = 1});
    if (name == "induction")
        return taskOf(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", drawLetters,
                      repeated({10, 3, 17, 0, 22, 12, 5, 19}, 0), {.heads = 1, .feedForward = false});
    throw Error("There is no task “%1”. Choose reverse, sort, copy or induction.", name);
}

} // namespace attnlab
