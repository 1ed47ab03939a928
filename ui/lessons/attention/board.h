#pragma once

#include "ui/lessons/seq2seq/parts.h"

namespace attnlab::lessons::attention {

using seq2seq::addChain, seq2seq::beforeAndAfter, seq2seq::decoderStates, seq2seq::encoderStates,
    seq2seq::isWord, seq2seq::labelIn, seq2seq::lastWordOf, seq2seq::numbersShown, seq2seq::quoted;

constexpr Head onlyHead{Kind::Cross};

/// The encoder's states, each on one card with its token.
struct Cards {
    Nodes states;
    std::vector<Anchor> whole;
};

/// The picture that the lesson builds up, for one output word: the query at the bottom, then the encoder's
/// states, and over them a row more at each step. Rows are added to the axis from the top.
struct Board {
    explicit Board(Page& page);

    /// Adds the slider for the output word.
    void chooseOutputWord(int initial);
    /// The same, opening on a word whose attention blends two source words.
    void chooseBlendedWord();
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
    QString sourceWord(int j) const { return quoted(source[j]); }
    /// Exports this word's row of a query × key stage.
    void exportRow(Stage stage) const;

    TokenAxis newAxis() const { return TokenAxis(count(), key, 6); }
    /// As wide at every step, so that the columns stay where they are.
    Node rowName(const QColor& colour, const QString& name) const;
    /// Each state, as strong as its weight, and ribbons that merge them into `context`.
    void addWeightedStates(TokenAxis& axis, const Node& context) const;
    Node contextBlock() const;
    /// After a what-if, under the weights that it replaced.
    Nodes addWeights(TokenAxis& axis, double tallest) const;
    Nodes addScoreBars(TokenAxis& axis, double tallest, bool draggable) const;
    void addScoreNumbers(TokenAxis& axis, bool draggable) const;
    Nodes addUnknowns(TokenAxis& axis, const QColor& colour, const QString& name, double height) const;
    /// Those in `lit` are filled with their own colour.
    Cards addCards(TokenAxis& axis, const QColor& colour, const Node& name,
                   const QHash<int, QColor>& lit = {}) const;
    /// The cards as keys, and under them the query with an arrow to each.
    void addKeysAndQuery(TokenAxis& axis, double reach = 30) const;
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

/// A row's first numbers, and "…".
Node cellsOf(const Table& table, int row, const QColor& colour, int decimals = 2);

} // namespace attnlab::lessons::attention
