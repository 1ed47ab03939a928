#pragma once

#include "core/trace/head_attention.h"
#include "core/trace/recipe.h"
#include "core/trace/stages.h"

#include <map>
#include <memory>

namespace attnlab {

class SparedMatrices;

/// The matrices that a Pass wrote, each with its recipe. A layer's heads lie side by side under head 0.
/// The stages of size tokens × tokens or tokens × vocabulary are not kept, but derived when asked for. So is
/// Activation, which would be a fifth of the rest, and so is most of a long run.
struct Tape {
    struct Entry {
        std::shared_ptr<const Matrix> values; ///< Null for an Activation, and for what is spared.
        Recipe recipe;
    };
    struct Shape {
        int rows = 0;
        int columns = 0;
    };

    Intervention whatIf;
    int heads = 1;
    int keyHeads = 1;
    int firstPosition = 0; ///< Of row 0: a decoder with a cache computes only its new rows.
    std::map<Site, Entry> entries;
    std::map<Head, AttentionRule> rules;          ///< Under head 0.
    std::optional<recipe::Projection> output;     ///< How Logits are made.
    std::shared_ptr<const SparedMatrices> spared; ///< Only in a long run.
    int reusedRows = 0; ///< So many were not computed, but taken from an earlier run.

    bool has(Site site) const;
    /// The rest need the site to exist.
    int rows(Site site) const;
    Matrix read(Site site, int firstRow, int rowCount) const;
    Vector row(Site site, int row) const { return read(site, row, 1); }

    const Entry& entry(Site site) const { return entries.at({site.kind, site.stage, site.layer}); }
    /// An entry's matrix, with all its heads, whether it is kept or not.
    std::shared_ptr<const Matrix> whole(Site site) const;
    Shape shapeOf(Site site) const;
    /// For a pass that will read nothing else of the layers so far.
    void forgetLayersBut(Site site);
    /// Where a head's columns start in its entry, and how many they are.
    std::pair<int, int> columnsOf(Site site) const;
    /// How many heads have one matrix of a stage between them.
    int headsSharing(Stage stage) const;
    SitePatches patchesOf(Site site) const;
    HeadAttention attentionOf(Head head, int firstRow = 0) const;
};

/// f(gain ⊙ (scale · x·W + b))
Matrix project(const View& x, const recipe::Projection& projection);

/// softmax(logits / temperature)
Matrix probabilitiesOf(Matrix logits, float temperature);

} // namespace attnlab
