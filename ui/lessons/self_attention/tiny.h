#pragma once

#include "core/formats/attend_file.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::self_attention {

/// The worked example: three tokens, and numbers small enough to check by hand.
struct Tiny {
    enum class Typed {
        Inputs, ///< X and the three matrices can be edited.
        Roles,  ///< So can Q, K and V; a typed number then stands in for the computed one.
    };
    static constexpr int length = 3;

    Tiny(Page& shownOn, Typed typed);

    /// Query, Key and Value are editable if `Roles` are.
    Table table(Stage stage) const;
    Table transposedKeys() const;
    QString quoted(int token) const { return inQuotes(words[token]); }

    Page& page;
    QStringList words;
    Table X;
    std::array<Table, 3> W; ///< For queries, keys and values.
    std::map<Stage, Table> typedRoles;
    TracePtr trace;
};

/// Says that a page's numbers are made by hand, and on screen that they can be changed.
void noteHandMade(Page& page);

/// "1×2 + 0×(−1)", with each vector's numbers in the colour of a typeset command such as \q.
QString sumOfProducts(const Vector& a, const char* colourOfA, const Vector& b, const char* colourOfB);

} // namespace attnlab::lessons::self_attention
