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

// The same four lines, last first. A product a ⊙ b hands each factor the gradient times the other.
GruGradients gruCellBackward(const Vector& xW, const Vector& hU, const Vector& h, const GruStep& step,
                             const Vector& dState, const GruEdit& edit) {
    const auto block = [&](const Vector& all, int i) -> Vector {
        return all.segment(i * h.size(), h.size());
    };
    const auto edited = [&](Vector GruStep::*part, Vector gradient) {
        if (edit)
            edit(part, gradient);
        return gradient;
    };
    const auto& [r, z, n, state] = step;

    using enum Nonlinearity;
    const Vector dNext = edited(&GruStep::state, dState);
    const Vector dn = edited(&GruStep::candidate, dNext.array() * (1 - z.array()));
    const Vector intoN = activateBackward(block(xW, 2) + r.cwiseProduct(block(hU, 2)), Tanh, dn);
    const Vector dz = edited(&GruStep::update, dNext.cwiseProduct(h - n));
    const Vector intoZ = activateBackward(block(xW, 1) + block(hU, 1), Sigmoid, dz);
    const Vector dr = edited(&GruStep::reset, intoN.cwiseProduct(block(hU, 2)));
    const Vector intoR = activateBackward(block(xW, 0) + block(hU, 0), Sigmoid, dr);

    GruGradients d{Vector(xW.size()), Vector(hU.size()), dNext.cwiseProduct(z)};
    d.xW << intoR, intoZ, intoN;
    d.hU << intoR, intoZ, intoN.cwiseProduct(r);
    return d;
}

} // namespace attnlab
