#include "core/math/recurrent.h"

#include "core/math/layers.h"

namespace attnlab {

GruStep gruCell(const Vector& xW, const Vector& hU, const Vector& h, const GruEdit& edit) {
    const auto block = [&](const Vector& all, int i) -> Vector {
        return all.segment(i * h.size(), h.size());
    };
    GruStep step;
    const auto set = [&](Vector GruStep::*part, const Vector& values) -> const Vector& {
        step.*part = values;
        if (edit)
            edit(part, step.*part);
        return step.*part;
    };

    using enum Nonlinearity;
    const Vector& r = set(&GruStep::reset, activate(block(xW, 0) + block(hU, 0), Sigmoid));
    const Vector& z = set(&GruStep::update, activate(block(xW, 1) + block(hU, 1), Sigmoid));
    const Vector& n = set(&GruStep::candidate, activate(block(xW, 2) + r.cwiseProduct(block(hU, 2)), Tanh));
    set(&GruStep::state, (1 - z.array()) * n.array() + z.array() * h.array());
    return step;
}

} // namespace attnlab
