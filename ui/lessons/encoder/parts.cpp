#include "ui/lessons/encoder/parts.h"

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::encoder {
namespace {

constexpr int wordsInView = 8;

} // namespace

int chooseWord(Page& page, const SelfAttentionRun& stack) {
    for (int token = (stack.length() - 1) / 2; token < stack.length() - 1 && !keepsFirstDefaults(page);
         ++token)
        if (asText(stack.tokens()[token].text).back().isLetterOrNumber())
            return chooseToken(page, stack, token);
    return chooseToken(page, stack);
}

Nodes wordsAround(const std::vector<Token>& tokens, int token, const QColor& colour, bool chooses) {
    const Span span = Span::around(token, static_cast<int>(tokens.size()), wordsInView);
    Nodes words;
    if (span.first > 0)
        words.push_back(textOf("…"));
    for (const int i : span.indices())
        words.push_back((i == token ? chipOf(tokens[i], {colour, true, false, wordSize::label})
                                    : wordOf(tokens[i], {wordSize::label}))
                            .onClick(chooses ? showToken(i) : Edit()));
    if (span.end() < std::ssize(tokens))
        words.push_back(textOf("…"));
    return words;
}

Node pointName(const Token& token, const TextStyle& style) {
    return token.special || asText(token.text).back().isLetterOrNumber()
               ? wordOf(token, style)
               : rowOf({textOf("“", style), wordOf(token, style), textOf("”", style)},
                       {.gap = 1, .wraps = false});
}

Node pocketNote(double widest) {
    return noteOf(i18n("A tiny “pocket” model, on a short sentence of its own"), widest);
}

bool showsExample(Page& page, const Choice& choice, bool suits) {
    const bool running = page.scene().text == page.pack().examples.first();
    return !keepsFirstDefaults(page) &&
           page.control(choice, {.initial = running && suits ? "example" : "typed"}) == "example";
}

Anchor spanning(const Anchor& across, const Anchor& down) {
    return Anchor([=] {
        return QRectF(across.box().left(), down.box().top(), across.box().width(), down.box().height());
    });
}

QColor feedForwardColour(const Theme& theme) {
    return accent(theme, 3);
}

double spreadOf(const Vector& row) {
    return std::sqrt((row.array() - row.mean()).square().mean());
}

Node wiringOf(int tokens, bool allToAll, const QColor& colour, QSizeF size) {
    const auto draw = [=](Plane& plane) {
        for (int from = 0; from < tokens; ++from)
            for (int to = 0; to < tokens; ++to)
                if (allToAll || from == to)
                    plane.line({QPointF(from, 0), QPointF(to, 1)},
                               {.stroke = withAlpha(colour, allToAll ? std::min(0.7, 3.0 / tokens) : 1),
                                .width = allToAll ? 1.3 : 2.5});
        for (int token = 0; token < tokens; ++token)
            for (const int level : {0, 1})
                plane.dot(QPointF(token, level), level == 0 ? plane.theme().muted : colour,
                          std::min(7.0, 60.0 / tokens));
    };
    return planeOf(QRectF(-0.5, -0.12, tokens, 1.24), {0.7 * size, size}, draw, true);
}

Node spreadBarsOf(const Vector& values, const SpreadStyle& style) {
    const auto line = [](const Metrics& metrics) { return 1.3 * metrics.text(wordSize::number); };
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        return Extent(metrics(style.pitch) * static_cast<double>(values.size()),
                      metrics(style.unit) * (style.high - style.low));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const auto yOf = [&](double value) {
            return box.bottom() - (value - style.low) * metrics(style.unit);
        };
        const auto across = [&](double value) {
            return QList<QPointF>{{box.left(), yOf(value)}, {box.right(), yOf(value)}};
        };
        QPainterPath band;
        band.addRect(QRectF(across(values.mean() + spreadOf(values)).first(),
                            across(values.mean() - spreadOf(values)).last()));
        part.sub("band").add(PathMark{band, {.fill = theme.tint(style.colour, 0.13)}});
        drawLine(part.sub("zero"), across(0), {.stroke = theme.muted, .width = 1});
        drawLine(part.sub("mean"), across(values.mean()),
                 {.stroke = style.colour, .width = 1.5, .dashed = true});
        const double pitch = metrics(style.pitch);
        for (int i = 0; i < values.size(); ++i) {
            const double left = box.left() + (i + 0.2) * pitch;
            const QRectF bar(QPointF(left, yOf(std::max(0.0F, values[i]))),
                             QPointF(left + 0.6 * pitch, yOf(std::min(0.0F, values[i])) + 1));
            drawBox(part.sub("bar", i), bar, {.fill = style.colour}, 2);
            const QString number = plainNumber(values[i]);
            // Where no bar hangs down, the numbers stand under the axis, clear of the mean's line.
            const bool above = values[i] >= 0 && values.minCoeff() < 0;
            const QRectF text =
                drawLabel(part.sub("number", i), number,
                          above ? topOf(bar, line(metrics) / 2) : bottomOf(bar, line(metrics) / 2),
                          {metrics.text(wordSize::number)});
            const QString working = number + " = " + style.workings.value(i, i18n("a number made by hand"));
            part.add(Hotspot{.area = bar | text, .working = [working] { return working; }});
        }
    });
}

} // namespace attnlab::lessons::encoder
