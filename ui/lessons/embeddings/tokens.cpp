// From a sentence to ids, one-hot rows and rows of the model's table.

#include "core/math/embedding.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::embeddings {
namespace {

/// The scene's sentence as the Transformer reads it, with one token in focus.
struct Sentence {
    explicit Sentence(Page& page)
        : trace(page.run(Architecture::Transformer)), tokens(trace->queries(Kind::Encoder)),
          vocabulary(trace->model()->sourceTokenizer()), count(static_cast<int>(tokens.size())) {
        chosen = page.slider("sentence.token", i18n("Token"), 0, count - 1, std::min(4, count - 2),
                             {.resettable = false, .counted = true});
    }

    const Token& token() const { return tokens[chosen]; }
    QString quoted() const { return inQuotes(labelOf(token()), 14); }

    TracePtr trace;
    const std::vector<Token>& tokens;
    const Tokenizer& vocabulary;
    int count;
    int chosen = 0;
};

double placeOfId(const QRectF& band, int id, int size) {
    return band.left() + 4 + (band.width() - 8) * id / (size - 1);
}

/// The pale wedge that joins a place to its enlargement.
void drawLens(const Part& part, QPointF from, const QRectF& to) {
    QPainterPath wedge;
    wedge.addPolygon(QPolygonF({from - QPointF(3, 0), from + QPointF(3, 0), to.topRight(), to.topLeft()}));
    part.add(PathMark{wedge, {.fill = withAlpha(part.theme().weight, 0.12)}});
}

/// The entries of the vocabulary around the chosen token, enlarged. `line` writes the lower line of each.
void drawEntries(Page& page, const Sentence& sentence, QPointF from,
                 const std::function<QString(int id)>& line) {
    const Theme& theme = page.theme();
    const Slots entries = Slots::fit(170, 1190, sentence.vocabulary.size(), 112, 112, sentence.token().id);
    const QRectF window(entries.start, 512, entries.end() - entries.start, 56);
    drawLens(page.part("lens"), from, window);
    for (const int id : entries.indices()) {
        const bool hot = id == sentence.token().id;
        const Part part = page.part("entry", id);
        const QRectF cell =
            rectAround({entries.centre(id), window.center().y()}, entries.pitch - 4, window.height());
        const QString word = labelOf(sentence.vocabulary.token(id));
        drawBox(part, cell, {hot ? theme.weight : theme.panel, hot ? theme.weight : theme.rule}, 5);
        drawLabel(part.sub("value"), line(id), cell.center(),
                  {26, hot ? inkOn(theme.weight) : theme.muted, hot});
        drawLabel(part.sub("word"), word, bottomOf(cell, 22),
                  fitted({word}, {textSize::token, hot ? theme.weight : theme.text, hot}, cell.width()),
                  Qt::AlignHCenter, cell.width());
    }
    if (entries.span.first > 0)
        drawLabel(page.part("earlier"), "…", leftOf(window, 22), {26, theme.muted});
    if (entries.span.end() < entries.total)
        drawLabel(page.part("later"), "…", rightOf(window, 22), {26, theme.muted});
}

void drawSideName(Page& page, const QString& key, const QString& text, double y) {
    drawLabel(page.part("name/" + key), text, {150, y}, {textSize::label, page.theme().muted},
              Qt::AlignRight);
}

/// Roughly how far along the sentence a token's middle is, from 0 to 1.
double shareOfText(const std::vector<Token>& tokens, int index) {
    QStringList texts = labelsOf(tokens);
    texts.removeLast();
    const auto width = [&](int count) { return textWidth(texts.mid(0, count).join(' '), {}); };
    return (width(index + 1) - textWidth(texts[index], {}) / 2) /
           std::max(1.0, width(static_cast<int>(texts.size())));
}

QString tokensCaption(const Page& page, const Sentence& sentence) {
    const auto piece = std::ranges::find_if(sentence.tokens, &Token::continues);
    if (piece != sentence.tokens.end())
        return i18n("The sentence becomes %1 tokens, each known by its number in a list of %2. A rarer word "
                    "is cut into pieces: %3 continues the token before it.",
                    sentence.count, sentence.vocabulary.size(), inQuotes(labelOf(*piece), 14));
    if (page.scene().pair == "zh-en")
        return i18n("The sentence becomes %1 tokens, each known by its number in a list of %2. Chinese is "
                    "read by characters, so a word such as 洋葱 (onion) is two tokens.",
                    sentence.count, sentence.vocabulary.size());
    return i18n("The sentence becomes %1 tokens, each known by its number in a list of %2. The last one "
                "marks the end. Type a rare word, and it will be cut into pieces.",
                sentence.count, sentence.vocabulary.size());
}

} // namespace

void tokens(Page& page) {
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    const Slots columns =
        Slots::fit(190, 1204, sentence.count, chipPitch(sentence.tokens, 60), 136, sentence.chosen);
    const QRectF list(170, 412, 1020, 26);
    const QRectF text =
        drawSentence(page.part("text"), page.scene().text, {190, 80, 1014, 66}, {40}, Qt::AlignCenter);
    drawSideName(page, "text", i18n("text"), 113);
    drawSideName(page, "tokens", i18n("tokens"), 226);
    drawSideName(page, "ids", i18n("ids"), 292);
    drawSideName(page, "list", i18n("vocabulary"), list.center().y());
    drawTokenRow(page.part("source"), columns, 226, sentence.tokens,
                 {52, 30, sentence.chosen, theme.weight, showToken});
    if (columns.partial())
        drawArrow(page.part("cut"), {{columns.middle(), 152}, {columns.middle(), 192}}, {.width = 2.5});
    drawBox(page.part("list"), list, {theme.panel, theme.rule}, 4);
    Table ids{Matrix(sentence.count, 1), labelsOf(sentence.tokens)};
    for (int j = 0; j < sentence.count; ++j)
        ids.values(j, 0) = static_cast<float>(sentence.tokens[j].id);
    for (const int j : columns.indices()) {
        const bool chosen = j == sentence.chosen;
        const QColor colour = chosen ? theme.weight : mix(theme.rule, theme.muted, 0.5);
        const double x = columns.centre(j);
        const double place = placeOfId(list, sentence.tokens[j].id, size);
        if (!sentence.tokens[j].special && !columns.partial())
            drawCurvedArrow(page.part("cut", j),
                            {text.left() + text.width() * shareOfText(sentence.tokens, j), 148}, {x, 196},
                            {.stroke = colour});
        drawLabel(page.part("id", j), asText(sentence.tokens[j].id), {x, 292},
                  {columns.pitch > 84 ? 30 : 22, chosen ? theme.weight : theme.text, true});
        page.part("find", j).add(
            PathMark{curveBetween({x, 316}, {place, list.top()}),
                     {.stroke = chosen ? colour : theme.rule, .width = chosen ? 3 : 1.5}});
        drawBox(page.part("hot", j), rectAround({place, list.center().y()}, 4, list.height()),
                {.fill = colour}, 1);
    }
    drawEntries(page, sentence, {placeOfId(list, sentence.token().id, size), list.bottom()},
                [](int id) { return asText(id); });
    drawLabel(page.part("last id"), asText(size - 1), rightOf(list, 8), {textSize::smallest, theme.muted},
              Qt::AlignLeft);

    page.setNumbers(ids);
    page.setCaption(tokensCaption(page, sentence));
    page.setNotes(
        i18n("A network can only compute with numbers, so the text is first cut into tokens, and each token "
             "is replaced by its place in a fixed list, the vocabulary. The list was drawn up from the "
             "training sentences, with common tokens mostly near the start. An id is only a name: neighbours "
             "in the list have nothing to do with each other, and twice the id is not twice the word. The "
             "next steps turn ids into something that can be computed with."));
}

void oneHotRows(Page& page) {
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    const Slots rows = Slots::fit(124, 452, sentence.count, 36, 64, sentence.chosen);
    const auto bandOf = [&](int j) { return rectAround({680, rows.centre(j)}, 1020, rows.pitch * 0.72); };
    const QRectF chosen = bandOf(sentence.chosen);
    drawEntries(page, sentence, {placeOfId(chosen, sentence.token().id, size), chosen.bottom()},
                [&](int id) { return asText(id == sentence.token().id ? 1 : 0); });
    drawBracket(page.part("width"), {170, rows.start - 12}, {1190, rows.start - 12});
    drawLabel(page.part("width"), i18n("%1 columns, one for each token of the vocabulary", size),
              {680, rows.start - 30}, {textSize::label, theme.muted});
    for (const int j : rows.indices()) {
        const bool current = j == sentence.chosen;
        const QRectF band = bandOf(j);
        const QRectF chip = rectAround(leftOf(band, 68), 112, rows.pitch - 5);
        const QRectF one =
            rectAround({placeOfId(band, sentence.tokens[j].id, size), band.center().y()}, 6, band.height());
        const bool late = one.left() > band.center().x();
        drawChip(page.part("source").sub("token", j), chip, sentence.tokens[j],
                 {current ? theme.weight : QColor(), 24});
        drawBox(page.part("band", j), band,
                {withAlpha(theme.panel, 0.75), current ? theme.weight : theme.rule}, 4);
        drawBox(page.part("hot", j), one, {.fill = theme.weight}, 1);
        drawLabel(page.part("id", j), i18n("1 in column %1", sentence.tokens[j].id),
                  late ? leftOf(one, 10) : rightOf(one, 10),
                  {18, current ? theme.weight : theme.muted, current}, late ? Qt::AlignRight : Qt::AlignLeft);
        page.hotspots.push_back({.area = chip | band, .click = showToken(j)});
    }
    noteTokensShown(page, rows.span.count, rows.total);

    page.setNumbers({oneHot(idsOf(sentence.tokens), size), labelsOf(sentence.tokens)});
    page.setCaption(i18n("%1 is a 1 in column %2 and %3 zeros. No two words share a column, so what a model "
                         "learns about one word tells it nothing about any other.",
                         sentence.quoted(), sentence.token().id, size - 1));
    page.setNotes(i18n("One-hot rows remove the false order of the ids: no word is larger than another, or "
                       "between two others. The price is twofold. The rows are as wide as the vocabulary, "
                       "and almost entirely zeros. And they hold no meaning: having seen “I feed the cat” a "
                       "thousand times is no help with “I feed the dog”."));
}

void lookup(Page& page) {
    constexpr int shown = 8;
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    const QString control = QString("sentence.id.%1").arg(sentence.chosen);
    const int id = page.slider(control, i18n("Move the 1"), 0, size - 1, sentence.token().id);
    const ModelPtr model = sentence.trace->model();
    const Table table{model->parameter({Kind::Encoder, Stage::Embedding})};
    const Table picked = page.table(page.run(model, {.sourceIds = std::vector{id}, .generate = 1}),
                                    {Kind::Encoder, Stage::Embedding});
    const Slots rows = Slots::fit(146, 496, size, 70, 70, id);
    const ColourScale scale =
        ColourScale::signedFor(table.values.middleRows(rows.span.first, rows.span.count));
    const QRectF result(400, 550, 680, 60);

    drawMathLabel(page.part("vector name"), i18n("one-hot $x$"), {270, 100}, {textSize::token, theme.weight});
    drawMathLabel(page.part("table name"), i18n("the table $E$: %1", formatShape(table.values)), {740, 100},
                  {textSize::token});
    for (const int row : rows.indices()) {
        const bool hot = row == id;
        const Part part = page.part("entry", row);
        const QRectF cell = rectAround({270, rows.centre(row)}, 64, 60);
        const QRectF strip(result.left(), cell.top(), result.width(), cell.height());
        drawLabel(part.sub("word"), labelOf(sentence.vocabulary.token(row)), leftOf(cell, 14),
                  {textSize::token, hot ? theme.weight : theme.text, hot}, Qt::AlignRight, 126);
        drawLabel(part.sub("id"), asText(row), {84, cell.center().y()}, {textSize::smallest, theme.muted},
                  Qt::AlignRight);
        drawBox(part, cell, {hot ? theme.weight : theme.panel, hot ? theme.weight : theme.rule}, 5);
        drawLabel(part.sub("value"), hot ? "1" : "0", cell.center(),
                  {26, hot ? inkOn(theme.weight) : theme.muted, hot});
        drawFormula(part.sub("times"), "×", {351, cell.center().y()}, {30, hot ? theme.weight : theme.muted});
        drawStrip(part.sub("row").faded(hot ? 1 : 0.65), strip, table, row,
                  {hot ? theme.weight : theme.rule, scale, shown, true});
        if (hot)
            drawArrow(page.part("pick"),
                      {rightOf(strip, 4), rightOf(strip, 100), rightOf(result, 100), rightOf(result, 6)},
                      {.stroke = theme.weight, .width = 5});
        else
            drawFormula(part.sub("nothing"), "= 0", rightOf(strip, 10), {24, theme.muted}, Qt::AlignLeft);
        page.hotspots.push_back({.area = cell.adjusted(-200, 0, 0, 0), .click = setControl(control, row)});
    }
    for (const double x : {270.0, 740.0}) {
        if (rows.span.first > 0)
            drawFormula(page.part("above", qRound(x)), "⋮", {x, 134}, {24, theme.muted});
        if (rows.span.end() < size)
            drawFormula(page.part("below", qRound(x)), "⋮", {x, 514}, {24, theme.muted});
    }
    drawLine(page.part("sum"), {{238, 538}, {result.right(), 538}});
    drawFormula(page.part("formula"), QString(R"(\w{x}\,E = E_{%1} =)").arg(id), leftOf(result, 8), {36},
                Qt::AlignRight);
    drawStrip(page.part("embedding"), result, picked, 0, {theme.weight, scale, shown, true});

    page.setNumbers(picked);
    page.setLegend(scale);
    noteStrips(page, shown, table.columns());
    page.setCaption(i18n("Every row is multiplied by 0 except row %1, so the sum is that row: the embedding "
                         "of %2, %3 learned numbers in place of %4 zeros and a one.",
                         id, inQuotes(picked.rowLabels[0], 14), table.columns(), size - 1));
    page.setNotes(
        i18n("An embedding layer is an ordinary linear layer applied to a one-hot row. Since all but one of "
             "the products are zero, no program does the multiplication: it just looks the row up by its id. "
             "The table starts out random and is trained with the rest of the model, and each sentence only "
             "moves the rows of its own tokens. No single column has a meaning of its own."));
}

} // namespace attnlab::lessons::embeddings
