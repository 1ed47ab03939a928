#pragma once

#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::attention {

constexpr Head onlyHead{Kind::Cross};

/// The heights of the rows that stay in place from step to step.
namespace rowAt {
constexpr double source = 590;
constexpr double states = 524;
constexpr double scores = 470;
constexpr double weights = 436;
constexpr double scaled = 310;
constexpr double context = 116;
} // namespace rowAt

/// Places for a row of tokens. If all fit with smaller type, and with the room on either side that would
/// count the hidden ones, then none is hidden.
Slots tokenSlots(double from, double to, const std::vector<Token>& tokens, double minPitch, double maxPitch,
                 int focus);

/// For the decoder's row, centred on `y`: marks where tokens are left out, and counts them in the footer.
void noteHiddenWords(Page& page, const Slots& words, double y);

/// The picture that the lesson builds up: the source and its states along the bottom, the decoder at the
/// bottom right, and one output word's attention above them.
struct Board {
    explicit Board(Page& page);

    /// Adds the slider for the output word.
    void chooseOutputWord();
    /// Reruns the model with this word's dragged scores, and whatever `whatIf` holds already.
    void applyWhatIfs(Intervention whatIf = {});
    /// Adds the switch for equal weights, and returns its what-if.
    Intervention equalWeightsSwitch();

    Table table(Stage stage) const { return page.table(trace, siteOf(onlyHead, stage)); }
    /// The last whole word of the output: it has the most alignment before it to look at.
    int lastWord() const;
    Vector weights() const { return trace->matrix(siteOf(onlyHead, Stage::Weights)).row(word); }
    QString sourceWord(int key) const { return inQuotes(labelOf(source[key])); }
    QString outputWord() const { return inQuotes(labelOf(trace->written()[word])); }
    QRectF stripAt(int key, double y) const {
        return rectAround({columns.centre(key), y}, columns.pitch - 18, 30);
    }
    StripOptions strip(const QColor& frame) const { return {frame, ColourScale::signedUpTo(1)}; }
    Edit showKey(int key) const { return setControl("sentence.key", key); }
    /// Where a dragged score is kept in the scene.
    QString scoreControl(int key) const { return QString("sentence.score.%1.%2").arg(word).arg(key); }

    void drawRowName(const QString& key, const QString& text, double y, const QColor& colour) const;
    void drawSource() const;
    /// Where in a long sentence the tokens in view are.
    void drawOverview(double y, const Vector& heights) const;
    /// `others` are the strips of the page that are not as long as a state.
    void drawEncoder(double opacity = 1, const OtherStrips& others = {}) const;
    /// The last word written, and the query made from it.
    void drawDecoder() const;
    /// The scores as numbers, and the way the query takes to them.
    void drawScores(bool draggable) const;
    void drawWeights(double y, double tallest) const;
    /// The scaled states, and the ribbons that merge them into the context. Returns the context's place.
    QRectF drawContext() const;
    /// The alignment of the words up to the current one; later rows are left blank.
    HeatmapLayout drawAlignment(const QRectF& area, bool onlySoFar, const HeatmapOptions& options) const;
    /// The effect of a what-if on the translation. False if there is no what-if.
    bool drawEffect(const QRectF& area) const;

    Page& page;
    const Theme& theme;
    TracePtr original;
    TracePtr trace; ///< With the what-ifs.
    std::vector<Token> source;
    Table states;
    int word = 0;
    int key = 0; ///< The source token in focus.
    Slots columns;
};

const QRectF queryPlace = rectAround({1090, rowAt::states}, 110, 30);
const QRectF sidePlace(900, 84, 340, 346);

} // namespace attnlab::lessons::attention
