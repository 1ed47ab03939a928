// The texts here are model-written, but for the first example, which follows Wang et al. 2022.

#include "ui/explore/patching/examples.h"

#include "ui/explore/patching/controls.h"
#include "ui/library/languages.h"

#include <QRegularExpression>

namespace attnlab::explore {
namespace {

struct PatchingExample {
    QString text;
    QString other;
    QString answer; ///< Empty for whichever the two texts' predictions suggest.
    QString against;
};

bool canBePatchedInto(const Tokenizer& tokenizer, const std::vector<Token>& tokens, const QString& other) {
    const std::vector<Token> others = tokenizer.encode(other.toStdString());
    return others.size() == tokens.size() &&
           !std::ranges::equal(tokens, others, {}, &Token::id, &Token::id) &&
           std::ranges::count_if(others, &Token::unknown) <= std::ranges::count_if(tokens, &Token::unknown);
}

/// The likeliest to make sense come first: opposites, then anything in place of an early word.
QStringList changedTexts(const QString& text, const QString& mask) {
    static const QList<std::pair<QString, QString>> opposites{
        {"good", "bad"},  {"love", "hate"}, {"like", "hate"}, {"red", "blue"}, {"cat", "dog"},
        {"man", "woman"}, {"boy", "girl"},  {"John", "Mary"}, {"He", "She"},   {"he", "she"},
        {"I", "We"},      {"红", "蓝"},     {"猫", "狗"},     {"我", "他"},    {"他", "她"},
        {"你", "我"},     {"好", "坏"}};
    static const QRegularExpression word(R"(\p{Han}|(?:(?!\p{Han})[\p{L}\p{N}\p{M}])+)");
    constexpr int mostWordsTried = 8;
    QList<QRegularExpressionMatch> words;
    for (const QRegularExpressionMatch& match : word.globalMatch(text))
        if (mask.isEmpty() || mask.mid(1).chopped(1) != match.captured())
            words << match;
    const auto changed = [&](const QRegularExpressionMatch& match, const QString& replacement) {
        return QString(text).replace(match.capturedStart(), match.capturedLength(), replacement);
    };
    QStringList texts;
    for (const auto& [one, other] : opposites)
        for (const QRegularExpressionMatch& match : words.mid(0, 4 * mostWordsTried))
            if (match.captured() == one || match.captured() == other)
                texts << changed(match, match.captured() == one ? other : one);
    for (const QRegularExpressionMatch& match : words.mid(0, mostWordsTried)) {
        const bool chinese = match.captured().front().script() == QChar::Script_Han;
        for (const QString& stock : chinese ? QStringList{"他", "不"} : QStringList{"No", "one", "a"})
            texts << changed(match, stock);
        for (const QRegularExpressionMatch& another : words.mid(0, mostWordsTried))
            texts << changed(match, another.captured());
    }
    return texts;
}

std::optional<PatchingExample> exampleFor(const ModelInfo& info) {
    // Smaller models haven't learnt to follow who gave what to whom.
    constexpr long long leastForNames = 50'000'000;
    if (info.picture || (info.encoderLayers > 0 && info.decoderLayers > 0))
        return std::nullopt;
    if (info.classes && info.classes->perToken)
        return {{"She visited Jordan last year.", "She married Jordan last year."}};
    if (info.classes)
        return {{"The film was good from start to end.", "The film was bad from start to end."}};
    if (!info.predictsWords)
        return std::nullopt;
    if (const QString mask = asText(info.maskToken); info.decoderLayers == 0)
        return {
            {"She said that " + mask + " was tired.", "He said that " + mask + " was tired.", "she", "he"}};
    if (info.parameters < leastForNames)
        return {{"She went home and washed", "He went home and washed", "her", "his"}};
    return {{"When John and Mary went to the store, John gave a drink to",
             "When Tom and Sarah went to the store, Paul gave a drink to", "Mary", "John"}};
}

} // namespace

QString suggestedCounterpart(const Model& model, const QString& text) {
    const Tokenizer& tokenizer = model.sourceTokenizer();
    const std::vector<Token> tokens = tokenizer.encode(text.toStdString());
    for (const QString& other : changedTexts(text, asText(model.info().maskToken)))
        if (canBePatchedInto(tokenizer, tokens, other))
            return other;
    return {};
}

Edit patchingExample(const Model& model) {
    const std::optional<PatchingExample> example = exampleFor(model.info());
    if (!example)
        return {};
    const std::vector<Token> tokens = model.sourceTokenizer().encode(example->text.toStdString());
    if (std::ranges::any_of(tokens, &Token::unknown) || std::ssize(tokens) + 2 > model.info().maxTokens ||
        !canBePatchedInto(model.sourceTokenizer(), tokens, example->other))
        return {};
    return [example = *example](Scene& scene) {
        scene.setText(example.text);
        for (const Edit& edit :
             {controls::otherText.set(example.other), controls::patchAnswer.set(example.answer),
              controls::patchAgainst.set(example.against), controls::generate.clear(),
              controls::secondText.clear(), controls::chat.set(false)})
            edit(scene);
    };
}

void preferPatchingExample(Scene& scene, const SlidePtr& shown) {
    if (scene.step != "explore/patching" || !shown || shown->scene.model != scene.model ||
        shown->traces.empty() || controls::otherText.in(scene) ||
        !exampleSentences(scene.pair).contains(scene.text))
        return;
    if (const ModelPtr model = shown->traces.front()->model())
        if (const Edit example = patchingExample(*model))
            example(scene);
}

} // namespace attnlab::explore
