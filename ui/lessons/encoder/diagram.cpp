// The whole Transformer as a block diagram, read from the bottom up.

#include "ui/course/catalogue.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/encoder/lesson.h"

namespace attnlab::lessons::encoder {
namespace {

constexpr double boxWidth = 290;
constexpr double boxHeight = 30;

/// One of the two towers, which grows upwards a box at a time.
class Tower {
public:
    Tower(Page& page, TracePtr trace, Kind kind, double x)
        : page_(page), trace_(std::move(trace)), kind_(kind), x_(x) {}

    void drawInput(const QString& sentence) {
        const Theme& theme = page_.theme();
        drawLabel(page_, sentence, {x_, 602}, {textSize::label}, Qt::AlignHCenter, 480);
        y_ = 588;
        add(14, i18n("Embedding + position"), theme.text, "embeddings/", shapeOf(kind_, Stage::Input));
        link({x_, y_, boxWidth / 2, boxHeight}, "positions/");
        y_ -= 8;
        drawLine(page_, {{x_, y_ + 8}, {x_, y_}});
    }

    /// The frame around the part that is repeated, which must hold this many sublayers.
    void drawLayers(const QString& name, int sublayers) {
        const QRectF frame(QPointF(x_ - boxWidth / 2 - 40, y_ - sublayers * 112 - 8),
                           QPointF(x_ + boxWidth / 2 + 160, y_));
        drawPanel(page_.part(name), frame);
        const QString label = QString("%1 × %2").arg(name).arg(trace_->layers(kind_));
        const TextStyle style{textSize::label, {}, true};
        const double x = kind_ == Kind::Encoder ? frame.left() - 18 : frame.right() + 18;
        drawRotatedLabel(page_.part(name), label, {x, frame.center().y() + textWidth(label, style) / 2}, -90,
                         style);
    }

    /// A sublayer, its residual path and its norm. Returns the sublayer's box.
    QRectF drawSublayer(const QString& name, const QColor& colour, const QString& step,
                        const QString& shape) {
        const Theme& theme = page_.theme();
        const double fork = y_ - 12;
        const QRectF box = add(32, name, colour, step, shape);
        const QRectF norm = add(20, i18n("Add and normalise"), mix(theme.muted, theme.text, 0.5),
                                "encoder/residual", shapeOf(kind_, Stage::AttentionNorm));
        const double side = box.left() - 22;
        drawArrow(page_, {{x_, fork}, {side, fork}, {side, norm.center().y()}, leftOf(norm, 1)});
        return box;
    }

    void drawFeedForward() {
        drawSublayer(i18n("Feed-forward"), page_.theme().negative, "encoder/feed-forward",
                     shapeOf(kind_, Stage::FeedForwardOutput));
    }

    QRectF add(double gap, const QString& name, const QColor& colour, const QString& step,
               const QString& shape) {
        const QRectF box(x_ - boxWidth / 2, y_ - gap - boxHeight, boxWidth, boxHeight);
        drawArrow(page_, {{x_, y_}, bottomOf(box, 1)});
        drawBlock(page_, box, name, colour, 19);
        drawLabel(page_, shape, rightOf(box, 12), {18, page_.theme().muted}, Qt::AlignLeft);
        link(box, step);
        y_ = box.top();
        return box;
    }

    QString shapeOf(Kind kind, Stage stage) const { return formatShape(trace_->matrix({kind, stage})); }

    QPointF top() const { return {x_, y_}; }

    /// To the first step whose id starts with `prefix`.
    void link(const QRectF& area, const QString& prefix) {
        const QStringList ids = courseStepIds();
        const auto found =
            std::ranges::find_if(ids, [&](const QString& id) { return id.startsWith(prefix); });
        if (found != ids.end())
            page_.hotspots.push_back({area, i18n("Go to “%1”", i18n(stepNamed(*found).title)),
                                      [id = *found](Scene& scene) { scene.setStep(id); }});
    }

private:
    Page& page_;
    TracePtr trace_;
    Kind kind_;
    double x_;
    double y_ = 0;
};

} // namespace

void diagram(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const ModelInfo& info = stack.model->info();

    Tower left(page, stack.trace, Kind::Encoder, 290);
    left.drawInput(page.scene().text);
    left.drawLayers(i18n("Encoder"), 2);
    const QRectF attending =
        left.drawSublayer(i18n("Multi-head self-attention"), theme.weight, "self-attention/",
                          left.shapeOf(Kind::Encoder, Stage::AttentionOutput));
    left.link(attending.adjusted(0, 0, -0.6 * boxWidth, 0), "multi-head/");
    left.drawFeedForward();

    Tower right(page, stack.trace, Kind::Decoder, 900);
    right.drawInput(labelOf(stack.trace->queries(Kind::Decoder).front()) + ' ' +
                    asText(stack.trace->output()));
    right.drawLayers(i18n("Decoder"), 3);
    right.drawSublayer(i18n("Masked self-attention"), theme.weight, "decoder/",
                       right.shapeOf(Kind::Decoder, Stage::AttentionOutput));
    const QRectF cross = right.drawSublayer(i18n("Encoder–decoder attention"), theme.weight, "decoder/cross",
                                            right.shapeOf(Kind::Cross, Stage::AttentionOutput));
    right.drawFeedForward();
    right.add(30, i18n("Linear and softmax"), theme.value, "decoder/probabilities",
              right.shapeOf(Kind::Decoder, Stage::Logits));
    drawArrow(page, {right.top(), right.top() - QPointF(0, 26)});
    drawLabel(page, asText(stack.trace->output()), right.top() - QPointF(0, 43), {textSize::token, {}, true},
              Qt::AlignHCenter, 560);

    const double bridge = left.top().y() - 44;
    drawArrow(
        page,
        {left.top(), {left.top().x(), bridge}, {650, bridge}, {650, cross.center().y()}, leftOf(cross, 1)},
        {.stroke = theme.key, .width = 3});
    drawMathLabel(page, i18n("the encoder’s output, for $\\k{K}$ and $\\v{V}$"), {470, bridge - 20},
                  {textSize::label});
    drawLabel(page, i18n("%1 parameters", QLocale(QLocale::English).toString(info.parameters)), {70, 116},
              {26, {}, true}, Qt::AlignLeft);
    drawParagraph(page, i18n("Beside each box: the shape of what it hands on, as tokens × numbers."),
                  {70, 140, 480, 56}, {18, theme.muted});

    page.setCaption(i18n("Your %1 tokens travel up as %1 rows of %2 numbers. Only attention lets one row see "
                         "another; every other box works row by row. Click a box to go to its lesson.",
                         stack.length(), info.width));
    page.setNotes(i18n("An encoder layer has two sublayers, attention and feed-forward. A decoder layer has "
                       "three: masked attention, encoder–decoder attention and feed-forward. Each is wrapped "
                       "in a residual connection and a normalisation, and hands on the shape it was given, "
                       "so layers can be stacked. The layers have the same design but not the same weights. "
                       "BERT is the left tower alone; GPT is the right tower without its middle sublayer."));
}

} // namespace attnlab::lessons::encoder
