#pragma once

#include "core/error.h"
#include "core/formats/attend_file.h"
#include "core/math/attention.h"

#include <array>

namespace attnlab {

constexpr int maxAttendColumns = 8192;

struct NamedAttendMatrix {
    std::string_view name;
    PreciseMatrix AttendInput::*member;
};

inline constexpr auto attendMatrices = std::to_array<NamedAttendMatrix>({{"X", &AttendInput::X},
                                                                         {"Wq", &AttendInput::Wq},
                                                                         {"Wk", &AttendInput::Wk},
                                                                         {"Wv", &AttendInput::Wv},
                                                                         {"Q", &AttendInput::Q},
                                                                         {"K", &AttendInput::K},
                                                                         {"V", &AttendInput::V},
                                                                         {"Wo", &AttendInput::Wo},
                                                                         {"bo", &AttendInput::bo}});

void checkAttendSize(std::string_view name, Eigen::Index rows, Eigen::Index columns);
/// Throws an Error unless the matrices are all there, finite, and fit each other.
void checkAttendInput(const AttendInput& input);

template <class Real>
void checkNoOverflow(std::string_view name, const MatrixOf<Real>& values) {
    if (!values.allFinite())
        throw Error("%1 has numbers that are too large to compute with.", name);
}

/// A product that overflowed to −∞ would pass for a masked score.
template <class Real>
void checkProducts(const MatrixOf<Real>& Q, const MatrixOf<Real>& K, int heads) {
    for (int h = 0; h < heads; ++h)
        checkNoOverflow<Real>("Q·Kᵀ", dotProducts<Real>(headColumns(Q, h, heads), headColumns(K, h, heads)));
}

} // namespace attnlab
