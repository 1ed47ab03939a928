#pragma once

#include "ui/lessons/seq2seq/parts.h"

#include <array>

namespace attnlab::lessons::attention {

using seq2seq::addChain, seq2seq::beforeAndAfter, seq2seq::decoderStates, seq2seq::encoderStates,
    seq2seq::isWord, seq2seq::labelIn, seq2seq::lastWordOf, seq2seq::numbersShown, seq2seq::quoted;

constexpr Head onlyHead{Kind::Cross};

/// The encoder's states, each on one card with its token.
struct Cards {
    Nodes states;
    std::vector<Anchor> whole;
};

/// The picture that the lesson builds up, for one output word: the encoder's states, and over them the rows
/// that a step is about. Rows are added to the axis from the top.
struct Board {
    explicit Board(Page& page);

    /// Adds the slider for the output word, which opens on the last whole word.
    void chooseOutputWord();
    /// Reruns the model with this word's dragged scores, and whatever `whatIf` holds already.
    void applyWhatIfs(Intervention whatIf = {});
    /// Adds the switch for equal weights, and returns its what-if.
    Intervention equalWeightsSwitch();

    Table table(Stage stage) const { return page.table(trace, siteOf(onlyHead, stage)); }
    Vector weights() const { return trace->row(siteOf(onlyHead, Stage::Weights), word); }
    int count() const { return states.rows(); }
    bool isLong() const { return count() > seq2seq::mostRoomyTokens; }
    int scoreDecimals() const { return isLong() ? 1 : 2; }
    bool isChanged() const { return trace != original; }
    /// The two source tokens with the largest weights, in the sentence's order.
    std::array<int, 2> mostRead() const;
    QString sourceWord(int j) const { return quoted(source[j]); }
    /// Exports this word's row of a query × key stage.
    void exportRow(Stage stage) const;

    TokenAxis newAxis() const { return TokenAxis(count(), key, 6); }
    /// As wide at every step, so that the columns stay where they are.
    Node rowName(const QColor& colour, const QString& name) const;
    /// The pack's gloss of an output token; empty if it has none.
    QString glossOf(int token) const;
    /// What is written before this word, over its gloss if there is one, and then `next`.
    Node writtenWords(const Node& next) const;
    /// The same under a heading.
    Node writtenSoFar(const Node& next) const;
    Node unknownWord() const;
    Node contextBlock() const;
    /// Ribbons that widen with the weights, and merge into `context`.
    void addBlend(const Nodes& from, const Node& context) const;
    /// The weights as plain numbers.
    Nodes addWeightNumbers(TokenAxis& axis, const Node& name) const;
    Nodes addWeightBars(TokenAxis& axis, const Node& name, double tallest) const;
    /// Only after a what-if.
    void addFormerWeights(TokenAxis& axis) const;
    Nodes addScoreBars(TokenAxis& axis, const Node& name, const BarStyle& look, bool draggable) const;
    Nodes addWords(TokenAxis& axis, const QHash<int, QColor>& lit = {}) const;
    /// Those in `lit` are filled with their own colour.
    Cards addCards(TokenAxis& axis, const QColor& colour, const Node& name,
                   const QHash<int, QColor>& lit = {}) const;
    /// Shows the board, and beside it the arithmetic of its newest row and the effect of any what-if.
    void showWith(const TokenAxis& axis, Nodes working) const;

    Page& page;
    const Theme& theme;
    TracePtr original;
    TracePtr trace; ///< With the what-ifs.
    std::vector<Token> source;
    Table states;
    int word = 0;
    int key = 0; ///< The source token in focus.
};

Node stateBlock(int index, const QColor& colour, bool solid = false);
/// The sign of a dot product.
Node dotOf(const Theme& theme);

/// The first cells of a row, whose numbers reach up to `largest`, coloured by sign.
Node signedCellsOf(const Table& table, int row, double largest = 1, bool quiet = false);

/// As a reader sees it, so that what is worked out from it agrees with their calculator.
double asPrinted(double value, int decimals);

} // namespace attnlab::lessons::attention
