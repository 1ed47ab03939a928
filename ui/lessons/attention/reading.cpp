#include "ui/lessons/attention/reading.h"

#include "ui/lessons/attention/board.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {

Reading readingOf(const Trace& trace, int word) {
    constexpr float leastOfSecond = 0.25F;
    const Vector weights = trace.row(siteOf(onlyHead, Stage::Weights), word);
    const std::vector<Token>& source = trace.keys(Kind::Cross);
    const std::vector<int> order = ranked(weights);
    if (const Span pair{std::min(order[0], order[1]), 2};
        std::abs(order[0] - order[1]) == 1 && weights[order[1]] >= leastOfSecond &&
        isWord(source[order[0]]) && isWord(source[order[1]]) && !sourceText(trace, pair).contains(' '))
        return {word, pair, weights[order[0]] + weights[order[1]]};
    return {word, {order[0], 1}, weights[order[0]]};
}

std::vector<Reading> readingsOfExample(const LanguagePack& pack, const QString& name, const Trace& trace) {
    const std::vector<int> source = idsOf(trace.keys(Kind::Cross));
    const Matrix weights = trace.matrix(siteOf(onlyHead, Stage::Weights));
    std::vector<Reading> found;
    for (const QString& word : pack.exampleRow(name, 2)) {
        const std::vector<int> ids = idsOf(trace.model()->sourceTokenizer().encode(word.toStdString()));
        const auto place = std::find_end(source.begin(), source.end(), ids.begin(), ids.end());
        const Span keys{static_cast<int>(place - source.begin()), static_cast<int>(ids.size())};
        int reader = -1;
        for (int t = 0; t < weights.rows(); ++t)
            if (isWord(trace.written()[t]) && keys.contains(largestAt(weights.row(t))))
                reader = t;
        pack.requireOfExample(name, reader >= 0);
        found.push_back({reader, keys, weights.row(reader).segment(keys.first, keys.count).sum()});
    }
    std::ranges::sort(found, {}, &Reading::word);
    return found;
}

QString sourceText(const Trace& trace, Span keys) {
    const std::vector<Token>& source = trace.keys(Kind::Cross);
    const std::vector<Token> part(source.begin() + keys.first, source.begin() + keys.end());
    if (keys.count > 1 && std::ranges::none_of(part, &Token::unknown))
        return asText(trace.model()->sourceTokenizer().decode(idsOf(part)));
    return labelsOf(part).join(' ');
}

Anchor anchorOf(const Nodes& parts, Span keys) {
    return Anchor(parts[keys.first]) | parts[keys.last()];
}

} // namespace attnlab::lessons::attention
