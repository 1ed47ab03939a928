#include "ui/lessons/embeddings/sentence.h"

#include "ui/lessons/embeddings/controls.h"

#include <set>

namespace attnlab::lessons::embeddings {

namespace {

constexpr int firstDefaultToken = 4;

} // namespace

Sentence::Sentence(Page& page, const SelfAttentionRun& read)
    : trace(read.trace), tokens(read.tokens()), vocabulary(trace->model()->sourceTokenizer()),
      count(static_cast<int>(tokens.size())),
      chosen(page.control(controls::token,
                          {.high = count - 1,
                           .initial = keepsFirstDefaults(page) ? std::min(firstDefaultToken, count - 2)
                                                               : followedToken(page.pack(), tokens),
                           .resettable = false,
                           .counted = true})) {}

std::vector<int> Sentence::idsAround(int id, int most) const {
    std::set<int> distinct{id};
    for (const Token& one : tokens)
        distinct.insert(one.id);
    const std::vector<int> ids(distinct.begin(), distinct.end());
    const int total = static_cast<int>(ids.size());
    const int kept = std::min(most, total);
    const int place = static_cast<int>(std::ranges::find(ids, id) - ids.begin());
    const auto first = ids.begin() + std::clamp(place - kept / 2, 0, total - kept);
    return {first, first + kept};
}

int followedToken(const LanguagePack& pack, const std::vector<Token>& tokens) {
    const std::string word = pack.example("embeddings/token").toStdString();
    const auto found = std::ranges::find(tokens, word, &Token::text);
    return found != tokens.end() ? static_cast<int>(found - tokens.begin()) : lastWords(tokens).back();
}

std::vector<int> lastWords(const std::vector<Token>& tokens) {
    std::vector<int> places;
    for (int i = static_cast<int>(tokens.size()) - 1; i >= 0 && places.size() < 3; --i)
        if (!tokens[i].special && asText(tokens[i].text).back().isLetterOrNumber())
            places.insert(places.begin(), i);
    return places.empty() ? std::vector{0} : places;
}

} // namespace attnlab::lessons::embeddings
