#include "ui/explore/patching/answers.h"

#include "ui/figures/table.h"
#include "ui/words/i18n.h"

#include <QRegularExpression>

namespace attnlab::explore {
namespace {

std::vector<Token> tokensAfter(const Tokenizer& tokenizer, const QString& context, const QString& piece) {
    // Some tokenizers put a space before a text, but not within one.
    const std::vector<Token> before = tokenizer.encode(context.toStdString());
    const std::vector<Token> whole = tokenizer.encode((context + piece).toStdString());
    const auto [left, rest] = std::ranges::mismatch(before, whole, {}, &Token::id, &Token::id);
    if (left == before.end() && rest != whole.end())
        return {rest, whole.end()};
    return tokenizer.encode(piece.toStdString());
}

/// As between two words, and after a comma or a spaced sign; not after "(" or "2+2=", nor in Chinese.
bool takesSpaceBetween(const QString& context, const QString& answer) {
    static const QRegularExpression ending(R"(([\p{L}\p{N}\p{M},.;:!?)\]”’]|\s[^\s(\[“‘"'])\z)");
    static const QRegularExpression word(R"(\A(?![\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}])[\p{L}\p{N}])");
    return context.contains(ending) && answer.contains(word);
}

std::vector<Token> spelt(const Tokenizer& tokenizer, const QString& context, QString typed,
                         std::optional<int> likeliest) {
    if (typed.size() > 1 && (typed.startsWith("##") || typed.startsWith(u'·')))
        for (int id = 0; id < tokenizer.size(); ++id)
            if (const Token token = tokenizer.token(id);
                labelOf(token) == typed || asText(token.text) == typed)
                return {token};
    if (typed.size() > 2 && typed.startsWith("##"))
        return tokensAfter(tokenizer, context, typed.mid(2));
    if (typed.startsWith(u'·'))
        typed[0] = ' ';
    const std::vector<Token> bare = tokensAfter(tokenizer, context, typed);
    if (bare.empty() || !takesSpaceBetween(context, typed))
        return bare;
    // Where the space is a token of its own, it belongs to the answer only if the model would write it.
    const std::vector<Token> spaced = tokensAfter(tokenizer, context, ' ' + typed);
    const bool spaceAlone = spaced.size() > 1 && std::ranges::equal(std::span(spaced).subspan(1), bare, {},
                                                                    &Token::id, &Token::id);
    return spaceAlone && spaced.front().id != likeliest ? bare : spaced;
}

} // namespace

std::vector<Token> answerTokens(const Tokenizer& tokenizer, const QString& context, const QString& typed,
                                std::optional<int> likeliest) {
    const std::vector<Token> tokens = spelt(tokenizer, context, typed, likeliest);
    if (tokens.empty() || std::ranges::any_of(tokens, &Token::unknown))
        throw Error("The model has no token for the answer “%1”.", typed.left(40));
    return tokens;
}

int answerLabel(const Classes& classes, const QString& typed) {
    constexpr int mostNamed = 12;
    QStringList labels;
    for (const std::string& label : classes.labels)
        labels << asText(label);
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive})
        for (int index = 0; index < labels.size(); ++index)
            if (labels[index].compare(typed.trimmed(), sensitivity) == 0)
                return index;
    bool isNumber = false;
    if (const int index = typed.toInt(&isNumber); isNumber && index >= 0 && index < labels.size())
        return index;
    throw Error("The model has no label “%1”. Its labels are: %2.", typed.left(40),
                labels.mid(0, mostNamed).join(", ") + (labels.size() > mostNamed ? ", …" : ""));
}

} // namespace attnlab::explore
