#pragma once

#include "core/math/cost/sizes.h"
#include "core/model/model.h"

#include <QString>

#include <vector>

namespace attnlab::lessons::cost {

struct ModelShape {
    QString name;
    int heads = 0;
    CacheShape cache;
    int longestText = 0; ///< In tokens.
};

ModelShape shapeOf(const ModelInfo& model);

/// The two Llamas of one size, which differ in their key heads.
ModelShape llama2();
ModelShape llama3();
/// Models of one size, one for each kind of sharing.
std::vector<ModelShape> publishedShapes();

} // namespace attnlab::lessons::cost
