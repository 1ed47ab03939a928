// A one-hot vector picks a row of the embedding table: the pocket model's, or the full model's.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/sentence.h"
#include "ui/library/models.h"

#include <numeric>

namespace attnlab::lessons::embeddings {
namespace {

constexpr Site embeddingSite{Kind::Encoder, Stage::Embedding};
constexpr int termsShown = 5;

/// Rows of the model's table, as a run on their ids, so that their numbers can be pinned.
Table tracedRows(Page& page, const ModelPtr& model, const std::vector<int>& ids) {
    const SelfAttentionRun read = firstStackOf(page, model, {.sourceIds = ids});
    return page.table(read.trace, {read.kind, Stage::Embedding});
}

/// Words that give the pocket model a sentence with scattered ids. The last is the one that is followed.
QStringList pocketWords(const LanguagePack& pack) {
    return pack.lessonExamples.value("embeddings/pocket").value(0);
}

std::vector<int> idsFrom(int first, int count) {
    std::vector<int> ids(count);
    std::iota(ids.begin(), ids.end(), first);
    return ids;
}

/// Where a one-hot vector has its 1, and the rows of the table that are drawn around that one.
struct Lookup {
    ModelPtr model;
    Integer slider;
    int id;
    std::vector<int> rows;
};

Lookup lookupIn(Page& page, const ModelPtr& model, const Integer& slider, int initial) {
    const int size = model->sourceTokenizer().size();
    const int id = page.control(slider, {.high = size - 1, .initial = initial});
    return {model, slider, id, idsFrom(std::clamp(id - termsShown / 2, 0, size - termsShown), termsShown)};
}

Lookup pocketLookup(Page& page) {
    const ModelPtr model = openModel(BundledModel::pocketOf(page.scene().pair).name(), page.stop());
    const std::vector<Token> words =
        model->sourceTokenizer().encode(pocketWords(page.pack()).join(' ').toStdString());
    page.addFootnote(i18n("a fixed example"));
    return lookupIn(page, model, controls::pocketOne,
                    words.empty() ? model->sourceTokenizer().size() / 2 : words.back().id);
}

Lookup fullLookup(Page& page, const ModelPtr& model) {
    const Sentence sentence(page, firstStackOf(page, model, {.text = page.scene().text.toStdString()}));
    Lookup chosen =
        lookupIn(page, sentence.trace->model(), controls::movedOne.at(sentence.chosen), sentence.token().id);
    // Format 1 drew the sentence's rows, and its pins count on that.
    if (keepsFirstDefaults(page))
        chosen.rows = sentence.idsAround(chosen.id, termsShown);
    return chosen;
}

} // namespace

void pocketTable(Page& page) {
    const Theme& theme = page.theme();
    const Pocket pocket = runPocket(page, {}, pocketWords(page.pack()));
    const Table embedded = page.table(pocket.trace, embeddingSite);
    const std::vector<Token>& read = pocket.trace->queries(Kind::Encoder);
    const int words = embedded.rows() - 1;
    const int picked = page.index(controls::pickedToken, words, words - 1);
    const ModelInfo& info = pocket.model->info();
    const int size = pocket.model->sourceTokenizer().size();
    Table whole{pocket.model->parameter(embeddingSite)};
    const ColourScale scale = ColourScale::signedFor(whole.values);

    const std::vector<int> used = idsOf(read, words);
    // Labels stand as close as their letters allow, so that the whole table fits at a legible size.
    const auto label = [&](const QString& text, bool inSentence) {
        return closeTextOf(text, {wordSize::number, inSentence ? theme.text : theme.muted, inSentence});
    };
    std::vector<Nodes> rows;
    for (int first = 0; first < size; first += info.maxTokens) {
        const Table part =
            tracedRows(page, pocket.model, idsFrom(first, std::min(info.maxTokens, size - first)));
        for (int row = 0; row < part.rows(); ++row) {
            const bool inSentence = std::ranges::count(used, first + row) > 0;
            whole.rowLabels << asText(pocket.model->sourceTokenizer().token(first + row).text);
            rows.push_back({label(asText(first + row), inSentence),
                            label(whole.rowLabels.last(), inSentence).aligned(Qt::AlignLeft),
                            embeddingTiles(part, row, scale, {.shape = {{28, 22}}, .numbers = false})});
        }
    }

    std::vector<Nodes> asked;
    for (int j = 0; j < words; ++j) {
        const bool lit = j == picked;
        const Node id =
            textOf(i18n("id %1", used[j]), {wordSize::label, lit ? theme.weight : theme.muted, lit});
        asked.push_back(
            {chipOf(read[j], {lit ? theme.weight : QColor(), lit}).onClick(controls::pickedToken.set(j)),
             id.aligned(Qt::AlignLeft)});
        if (lit && !page.isNarrow())
            page.add(arrow(Anchor(id).at(1.08, 0.5), Anchor(rows[used[j]][0]).at(-0.2, 0.5),
                           {.colour = theme.weight, .width = 3.5, .from = Side::Right, .to = Side::Left}));
    }
    const auto headed = [](const QString& name, const Node& part, double gap) {
        return columnOf({textOf(name, {wordSize::label, {}, true}), part}, {.gap = gap});
    };
    const Node result = embeddingTiles(embedded, picked, scale, {{{64, 64}}});
    page.show(
        rowOf({gridOf(asked, {.columnGap = 12, .rowGap = 26}), space(0, 50),
               headed(i18n("a pocket model’s table, %1", formatShape(whole.values)),
                      gridOf(rows, {.columnGap = 10, .rowGap = 0, .firstColumn = Qt::AlignRight}), 4),
               space(0, 30), headed(i18n("embedding of %1", inQuotes(labelOf(read[picked]))), result, 10)},
              {.gap = 24}));
    const Anchor pickedRow = Anchor(rows[used[picked]][0]) | rows[used[picked]][2];
    page.add(shade(pickedRow, theme.weight, 1));
    page.add(outline(rows[used[picked]][2], theme.weight, false, 0));
    page.add(outline(result, theme.weight, false, 2));
    if (!page.isNarrow())
        page.add(arrow(pickedRow, result,
                       {.colour = theme.weight, .width = 3.5, .from = Side::Right, .to = Side::Left}));

    page.setNumbers(whole);
    page.setLegend(scale);
    page.addFootnote(i18n("a fixed example"));
    page.setHint(i18n("Click a token"));
    page.setCaption(i18n("This tiny model has words and ids of its own, so that its whole table fits here. A "
                         "token’s id picks a row: row %2 is the embedding of %1.",
                         inQuotes(labelOf(read[picked])), used[picked]));
    page.setNotes(i18n(
        "The pocket model is a real, trained Transformer with only %1 parameters, so that all its numbers "
        "can be "
        "read. It returns in later lessons, to show each mechanism before the full model does. Its "
        "vocabulary "
        "is its own, so its ids are not those of the last two steps. The first four rows are special tokens: "
        "padding, start, end and unknown.",
        info.parameters));
}

void lookup(Page& page) {
    const Theme& theme = page.theme();
    // Only the full model can read a sentence of the lecturer's own.
    const bool ownSentence = keepsFirstDefaults(page) || page.scene().text != page.pack().examples.first();
    const ModelPtr model = anyTransformer(page);
    const bool full =
        !model->info().family.empty() ||
        page.control(controls::tableShown, {.initial = ownSentence ? "full" : "pocket"}) == "full";
    const Lookup chosen = full ? fullLookup(page, model) : pocketLookup(page);
    const int size = chosen.model->sourceTokenizer().size();
    const Table picked = tracedRows(page, chosen.model, {chosen.id});
    const Table table = tracedRows(page, chosen.model, chosen.rows);
    // The pocket table keeps the colours that it had a step ago.
    const ColourScale scale =
        ColourScale::signedFor(full ? table.values : chosen.model->parameter(embeddingSite));
    const auto wordAt = [&](int id) { return asText(chosen.model->sourceTokenizer().token(id).text); };
    const QString word = inQuotes(wordAt(chosen.id), 14);
    const auto named = [&](const QString& name, int height, int width) {
        return rowOf({textOf(name, {wordSize::label, {}, true}),
                      textOf(QString("%1 × %2").arg(height).arg(width), {wordSize::label, theme.muted})},
                     {.gap = 14, .wraps = false});
    };
    StripStyle strip{{{74, 48}, wordSize::label}, full ? 6 : 8};

    // The product, written out as a sum with a line for each row of the table.
    std::vector<Nodes> lines{{{}, named(i18n("embedding table"), size, table.columns())}};
    Nodes entries;
    const auto addGap = [&] {
        lines.push_back({{}, dotsOf(Qt::Vertical)});
        entries.push_back(dotsOf(Qt::Horizontal));
    };
    int next = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const int id = chosen.rows[row];
        const bool hot = id == chosen.id;
        if (id > next)
            addGap();
        next = id + 1;
        const QColor ink = hot ? theme.weight : theme.muted;
        const Node entry = tileOf(hot ? "1" : "0", hot ? theme.weight : mix(theme.panel, theme.rule, 0.25),
                                  {{48, 48}, wordSize::token}, hot ? QColor() : theme.muted, hot);
        entries.push_back(entry.onClick(chosen.slider.set(id)));
        strip.quiet = !hot;
        const Node factor =
            textOf(QString("%1%2 ×").arg(id > 0 ? "+ " : "", hot ? "1" : "0"), {wordSize::token, ink, hot});
        lines.push_back(
            {factor, embeddingTiles(table, row, scale, strip),
             byWidth(textOf(i18n("id %1", id), {wordSize::number, ink, hot}), {}).aligned(Qt::AlignLeft),
             textOf(shortLabel(wordAt(id)), {wordSize::label, ink, hot}).aligned(Qt::AlignLeft)});
        if (hot)
            page.add(outline(lines.back()[1], theme.weight, false, 0));
        if (!page.isNarrow())
            page.add(arrow(entry, Anchor(factor).at(-0.15, 0.5),
                           {.colour = hot ? theme.weight : mix(theme.rule, theme.muted, 0.5),
                            .width = hot ? 3.5 : 1.5,
                            .from = Side::Top,
                            .to = Side::Left}));
    }
    if (next < size)
        addGap();
    strip.quiet = false;
    const Node result = embeddingTiles(picked, 0, scale, strip);
    const Node equals = textOf("=", {30, {}, true});
    lines.push_back({atLeast({0, 14}, {})});
    lines.push_back({equals, result});
    lines.push_back({{}, named(i18n("embedding of %1", word), 1, table.columns())});
    const Node oneHot =
        columnOf({rowOf(entries, {.gap = 2, .wraps = false}), named(i18n("one-hot for %1", word), 1, size)},
                 {.gap = 6});
    page.show(rowOf({oneHot, gridOf(lines, {.columnGap = 12, .rowGap = 6, .firstColumn = Qt::AlignRight})},
                    {.gap = 30, .align = Qt::AlignBottom}));
    page.add(outline(result, theme.weight, false, 0));
    page.add({[sum = Anchor(equals) | result](const Part& part, const Metrics& metrics) {
        const QRectF line = sum.box().translated(0, -metrics(16)).adjusted(-metrics(48), 0, 0, 0);
        drawLine(part, {line.topLeft(), line.topRight()}, {.stroke = part.theme().text, .width = 2});
    }});

    page.setNumbers(picked);
    page.setLegend(scale);
    page.setHint(i18n("Click a 0 to move the 1"));
    page.setCaption(i18n("Each entry of the one-hot vector multiplies one row, and the rows are added. Only "
                         "row %1 survives, so a program skips the arithmetic and just looks up %2.",
                         chosen.id, word));
    page.setNotes(
        i18n("An embedding layer is an ordinary linear layer applied to a one-hot row. Since all but one of "
             "the products are zero, no program does the multiplication: it just looks the row up by its id. "
             "The table starts out random and is trained with the rest of the model, and each sentence only "
             "moves the rows of its own tokens. No single column has a meaning of its own."));
}

} // namespace attnlab::lessons::embeddings
