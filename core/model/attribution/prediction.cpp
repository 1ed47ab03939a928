#include "core/model/attribution/prediction.h"

#include "core/model/classes.h"

#include <algorithm>

namespace attnlab {
namespace {

int classNamed(const Classes& classes, std::string_view name) {
    const auto found = std::ranges::find(classes.labels, name);
    if (found != classes.labels.end())
        return static_cast<int>(found - classes.labels.begin());
    constexpr std::size_t mostListed = 10;
    std::string list;
    for (std::size_t i = 0; i < std::min(classes.labels.size(), mostListed); ++i)
        list += (i > 0 ? ", " : "") + classes.labels[i];
    throw Error("There is no label “%1”. The labels are: %2", name,
                list + (classes.labels.size() > mostListed ? "…" : ""));
}

int tokenNamed(const Tokenizer& tokenizer, const Vector& logits, std::string_view name) {
    const int size = std::min(tokenizer.size(), static_cast<int>(logits.size()));
    std::vector<int> ids;
    for (const std::string& text :
         {std::string(name), (name.starts_with(' ') ? "" : " ") + std::string(name)})
        if (const std::vector<Token> tokens = tokenizer.encode(text);
            tokens.size() == 1 && !tokens[0].unknown && tokens[0].id < size)
            ids.push_back(tokens[0].id);
    // Special tokens and later pieces of words can't be typed as text, but have their labels.
    for (int id = 0; id < size && ids.empty(); ++id)
        if (tokenizer.token(id).text == name)
            ids.push_back(id);
    if (!ids.empty())
        return std::ranges::max(ids, {}, [&](int id) { return logits(id); });
    if (const std::vector<Token> pieces = tokenizer.encode(name); pieces.size() > 1)
        throw Error("“%1” is %2 tokens, and a prediction is one. Its first is “%3”.", name, pieces.size(),
                    pieces[0].text);
    throw Error("The model has no token “%1”.", name);
}

} // namespace

Site logitsOf(const Trace& trace) {
    if (!trace.model())
        throw Error("This needs a model's run, and these numbers came from elsewhere.");
    for (const Site site : {Site{Kind::Encoder, Stage::ClassLogits}, Site{Kind::Decoder, Stage::Logits},
                            Site{Kind::Encoder, Stage::Logits}})
        if (trace.has(site))
            return site;
    throw Error("%1 predicts neither tokens nor labels, so there is no prediction to explain.",
                trace.model()->info().name);
}

int usualRow(const Trace& trace) {
    const Site logits = logitsOf(trace);
    if (logits.kind == Kind::Decoder)
        return trace.promptLength() - 1;
    const std::vector<Token>& tokens = trace.rowTokens(logits);
    if (logits.stage == Stage::ClassLogits)
        for (int row = 0; row < std::ssize(tokens); ++row)
            if (!tokens[row].special && bestClass(trace, row).label != "O") // The label of any other word.
                return row;
    const std::vector<Token> mask = trace.model()->sourceTokenizer().encode(trace.model()->info().maskToken);
    auto token = mask.empty() ? tokens.end() : std::ranges::find(tokens, mask.back().id, &Token::id);
    if (token == tokens.end())
        token = std::ranges::find(tokens, false, &Token::special);
    return token == tokens.end() ? 0 : static_cast<int>(token - tokens.begin());
}

Cell predictionAt(const Trace& trace, int row) {
    const Site logits = logitsOf(trace);
    if (logits.stage == Stage::ClassLogits)
        return {logits, row, bestClass(trace, row).index};
    const bool written = row >= trace.promptLength() - 1 && row >= 0 && row < std::ssize(trace.written());
    return {logits, row, written ? trace.written()[row].id : trace.candidates(row, 1).at(0).token.id};
}

Cell predictionNamed(const Trace& trace, int row, std::string_view name) {
    const Site logits = logitsOf(trace);
    return {logits, row,
            logits.stage == Stage::ClassLogits
                ? classNamed(*classesOf(trace), name)
                : tokenNamed(trace.model()->targetTokenizer(), trace.row(logits, row), name)};
}

Inputs inputsOf(const Trace& trace, Cell prediction) {
    if (const std::vector<Token>& source = trace.queries(Kind::Encoder); !source.empty())
        return {Kind::Encoder, static_cast<int>(source.size())};
    // Under a wrong mask, later tokens reach the prediction too.
    return {Kind::Decoder, trace.intervention().masking == Masking::Causal
                               ? prediction.row + 1
                               : static_cast<int>(trace.queries(Kind::Decoder).size())};
}

} // namespace attnlab
