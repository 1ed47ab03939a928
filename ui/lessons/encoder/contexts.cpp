#include "ui/lessons/encoder/contexts.h"

#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::encoder {
namespace {

/// A decoder, which these steps don't look at, writes as little as it can.
TracePtr readOnly(Page& page, const ModelPtr& model, Request request) {
    if (model->info().decoderLayers > 0)
        request.generate = 1;
    return page.run(model, request);
}

/// Another sentence, with this token put in at the same position. Of the `others`, the short one suits the
/// running example's middle token.
std::vector<int> amongOtherWords(const SelfAttentionRun& stack, const QStringList& others, int token) {
    const std::vector<int> own = idsOf(stack.tokens());
    const auto into = [&](const QString& text) {
        const std::vector<int> words = idsOf(stack.model->sourceTokenizer().encode(text.toStdString()));
        std::vector<int> ids = words;
        while (std::ssize(ids) <= token)
            ids.push_back(words[ids.size() % words.size()]);
        // Such as BERT's [CLS].
        if (stack.tokens().front().special && token > 0)
            ids.insert(ids.begin(), own.front());
        ids[token] = own[token];
        if (token == stack.length() - 1)
            ids.resize(token);
        ids.push_back(own.back());
        return ids;
    };
    const std::vector<int> first = into(others[0]);
    constexpr int wordsInFirst = 5;
    return token < wordsInFirst && first != own ? first : into(others[1]);
}

/// The same sentence with its first other word replaced by one of `words`.
std::vector<int> withOneWordChanged(const SelfAttentionRun& stack, const QString& words, int token) {
    std::vector<int> ids = idsOf(stack.tokens());
    const std::vector<int> choices = idsOf(stack.model->sourceTokenizer().encode(words.toStdString()));
    const int first = stack.tokens().front().special ? 1 : 0;
    const int place = token == first ? first + 1 : first;
    if (place == stack.length() - 1)
        ids.push_back(ids.back());
    ids[place] = choices.front() == ids[place] ? choices.back() : choices.front();
    return ids;
}

} // namespace

Contexts twoSenses(Page& page) {
    constexpr int firstSentence = 3;
    const QString name = "encoder/senses";
    const ModelPtr model = anyTransformer(page);
    Contexts contexts;
    for (const QStringList& row : page.pack().exampleRows(name, 2, firstSentence + 1)) {
        for (const QString& text : row.mid(firstSentence)) {
            const TracePtr trace = readOnly(page, model, {.text = text.toStdString()});
            const QRegularExpression word(R"(\W?)" + QRegularExpression::escape(row[0]));
            const auto place = static_cast<int>(labelsOf(trace->queries(Kind::Encoder)).indexOf(word));
            page.pack().requireOfExample(name, place >= 0 &&
                                                   (contexts.sentences.empty() || place == contexts.token));
            contexts.token = place;
            contexts.sentences.push_back({trace, static_cast<int>(contexts.groups.size())});
        }
        contexts.groups << i18n("meaning: %1", PackText{row[1], row[2]}.shown());
    }
    return contexts;
}

Contexts aroundOwnToken(Page& page, const SelfAttentionRun& stack, int token) {
    const QStringList examples = page.pack().exampleRow("encoder/layers", 3);
    for (const QString& text : examples)
        if (stack.model->sourceTokenizer().encode(text.toStdString()).empty())
            throw Error("%1 has no tokens for “%2”, which this step puts around the word.",
                        stack.model->info().name, text);
    const auto runOn = [&](const std::vector<int>& ids) {
        return readOnly(page, stack.model, {.sourceIds = ids});
    };
    return {{{stack.trace, 0},
             {runOn(withOneWordChanged(stack, examples[2], token)), 1},
             {runOn(amongOtherWords(stack, examples, token)), 2}},
            {i18n("our sentence"), i18n("one word changed"), i18n("another context")},
            token};
}

} // namespace attnlab::lessons::encoder
