#include "core/training/files/training_data.h"

#include "core/training/files/tokenizer_files.h"
#include "core/training/toy_tasks.h"

#include <algorithm>
#include <map>

namespace attnlab {
namespace {

constexpr std::size_t mostUnseenLines = 500;

/// FNV-1a: std::hash differs between libraries, and the unseen share must not.
std::uint64_t checksumOf(std::string_view text) {
    std::uint64_t sum = 0xCBF29CE484222325U;
    for (const char byte : text)
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
    return Random::mixed(sum);
}

/// The user's lines, which become tokens only as they are drawn.
struct UserLines {
    TrainingText text;
    std::vector<std::string_view> seen;
    std::vector<std::string_view> unseen;
    std::shared_ptr<const Tokenizer> tokenizer;

    /// A pair goes with its source, so that another translation of it can't give the answer away.
    std::string_view keyOf(std::string_view line) const {
        return text.pairs ? line.substr(0, line.find('\t')) : line;
    }
    std::string_view writtenIn(std::string_view line) const {
        return text.pairs ? line.substr(line.find('\t') + 1) : line;
    }

    Example exampleOf(std::string_view line) const {
        Example example{.tokens = idsOf(tokenizer->encode(writtenIn(line)))};
        example.tokens.insert(example.tokens.begin(), LearnedTokenizer::start);
        example.tokens.push_back(LearnedTokenizer::end);
        if (text.pairs)
            example.source = idsOf(tokenizer->encodeInput(keyOf(line), std::nullopt));
        return example;
    }
};

void holdBackUnseen(UserLines& user, const std::string& name) {
    const std::vector<std::string_view> lines = linesIn(user.text.lines);
    std::vector<std::uint64_t> sums;
    for (const std::string_view line : lines) {
        const std::size_t longest = std::max(user.keyOf(line).size(), user.writtenIn(line).size());
        if (line.empty() || longest > maxPassageBytes || (user.text.pairs && user.keyOf(line) == line))
            throw Error("The text of %1 is damaged. Choose its file again.", name);
        sums.push_back(checksumOf(user.keyOf(line)));
    }
    std::vector<std::uint64_t> different = sums;
    std::ranges::sort(different);
    different.erase(std::unique(different.begin(), different.end()), different.end());
    if (different.size() < 2)
        throw Error("%1 needs at least two different lines: one to learn from, and one to be tested on.",
                    name);
    const std::uint64_t firstSeen =
        different[std::clamp<std::size_t>(different.size() / 10, 1, mostUnseenLines)];
    // In the order of their checksums, so that the first few are a fair sample.
    std::map<std::uint64_t, std::string_view> unseen;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (sums[i] < firstSeen)
            unseen.emplace(sums[i], lines[i]);
        else
            user.seen.push_back(lines[i]);
    }
    for (const auto& [sum, line] : unseen)
        user.unseen.push_back(line);
}

/// One that fills a small heatmap, with whole words for labels.
Example showcaseAmong(const std::vector<Example>& examples, const Tokenizer& tokenizer) {
    const auto flaws = [&](const std::vector<int>& ids, int idealLength) {
        return std::abs(std::ssize(ids) - idealLength) +
               2 * std::ranges::count_if(tokenizer.tokens(ids), &Token::continues);
    };
    return *std::ranges::min_element(examples, {}, [&](const Example& example) {
        return flaws(example.tokens, 9) + flaws(example.source, 8);
    });
}

} // namespace

TrainingDataPtr taskData(std::string_view task) {
    const DatasetPtr toy = toyTask(task);
    return std::make_shared<const TrainingData>(
        TrainingData{*toy, symbolTokenizerJson(*toy->vocabulary.target), std::string(task)});
}

TrainingSettings textDefaults(bool pairs) {
    return {.layers = 2,
            .heads = 4,
            .width = 64,
            .learningRate = 0.003,
            .batch = 16,
            .steps = pairs ? 2000 : 1000};
}

TrainingDataPtr textData(TrainingText text, const std::string& name, const StopRequested& stop) {
    const auto user = std::make_shared<UserLines>(UserLines{std::move(text)});
    const bool pairs = user->text.pairs;
    holdBackUnseen(*user, name);
    std::vector<std::string_view> sentences;
    for (const std::string_view line : user->seen) {
        if (pairs)
            sentences.push_back(user->keyOf(line));
        sentences.push_back(user->writtenIn(line));
    }
    LearnedTokenizer learned = learnTokenizer(sentences, pairs, stop);
    user->tokenizer = learned.tokenizer;

    const auto data = std::make_shared<TrainingData>();
    data->name = name;
    data->vocabulary = {.source = user->tokenizer,
                        .target = user->tokenizer,
                        .start = LearnedTokenizer::start,
                        .ends = {LearnedTokenizer::end}};
    data->pairs = pairs;
    data->maxTokens = maxPassageBytes + 2;
    data->draw = [user](Random& random) {
        return user->exampleOf(user->seen[random.below(static_cast<int>(user->seen.size()))]);
    };
    for (const std::string_view line : user->unseen)
        data->unseen.push_back(user->exampleOf(line));
    data->showcase = showcaseAmong(data->unseen, *user->tokenizer);
    data->defaults = textDefaults(pairs);
    data->tokenizerJson = std::move(learned.json);
    data->origin = (pairs ? "pairs " : "corpus ") + std::to_string(checksumOf(user->text.lines));
    data->examples = user->seen.size();
    return data;
}

} // namespace attnlab
