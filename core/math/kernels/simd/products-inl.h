// Reading stored matrices, and multiplying a few rows by them.
// Part of routines.cpp, which includes it once for each instruction set.

constexpr int cacheLine = 64;

template <NumberType type, class Tag = hn::ScalableTag<float>>
HWY_INLINE hn::Vec<Tag> load(const char* line, std::ptrdiff_t index) {
    constexpr Tag d;
    const char* address = line + index * bytesOf(type);
    if constexpr (type == NumberType::F32) {
        hn::Vec<Tag> numbers;
        hwy::CopyBytes<sizeof numbers>(address, &numbers);
        return numbers;
    } else {
        using Short = std::conditional_t<type == NumberType::F16, hwy::float16_t, hwy::bfloat16_t>;
        Short numbers[hn::MaxLanes(d)];
        hwy::CopyBytes<sizeof numbers>(address, numbers);
        const auto wide = hn::PromoteTo(d, hn::LoadU(hn::Rebind<Short, Tag>(), numbers));
        if constexpr (type == NumberType::BF16 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3)
            return wide;
        // Without the processor's help, Highway reads ∞ as 65536, and NaN as more.
        const auto limit = hn::Set(d, 65536);
        return hn::IfThenElse(
            hn::Abs(wide) < limit, wide,
            hn::IfThenElse(hn::Abs(wide) == limit, wide * hn::Set(d, INFINITY), hn::Set(d, NAN)));
    }
}

/// Calls work(type), where type() is a constant.
template <class Work>
HWY_INLINE void withType(NumberType type, const Work& work) {
    using enum NumberType;
    type == F32   ? work(std::integral_constant<NumberType, F32>())
    : type == F16 ? work(std::integral_constant<NumberType, F16>())
                  : work(std::integral_constant<NumberType, BF16>());
}

/// A tile of C as dot products of A's rows and B's columns. Past an edge it repeats the last and drops it.
template <NumberType type, int height, int width>
HWY_INLINE void addDotTile(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int top, int left) {
    const float* rows[height];
    const char* columns[width];
    Floats sums[height][width];
    HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
        columns[j] = B.line(std::min(left + j, B.columns - 1));
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            rows[i] = A[std::min(top + i, A.count - 1)];
            sums[i][j] = hn::Zero(tag);
        }
    }
    // The processor can't foresee lines as short as these.
    const char* ahead = B.line(std::min(left + 2 * width, std::max(0, B.columns - width)));
    for (int k = 0; k + lanes <= B.rows; k += lanes) {
        if (top == 0) {
            constexpr int step = width * lanes * bytesOf(type);
            for (int offset = 0; offset < step; offset += cacheLine)
                hwy::Prefetch(ahead + k / lanes * step + offset);
        }
        Floats b[width];
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) b[j] = load<type>(columns[j], k);
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            const Floats a = hn::LoadU(tag, rows[i] + k);
            HWY_UNROLL(8) for (int j = 0; j < width; ++j) sums[i][j] = hn::MulAdd(a, b[j], sums[i][j]);
        }
    }
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            if (top + i < A.count && left + j < B.columns)
                C[top + i][left + j] += hn::GetLane(hn::SumOfLanes(tag, sums[i][j]));
        }
    }
}

/// One row times B's columns, which is as quick as memory can deliver them. That is quickest from several
/// places at once, so B is cut into parts, which are read side by side.
template <NumberType type>
HWY_INLINE void addDotsOfRow(const float* a, const StoredMatrix& B, float* c) {
    constexpr int parts = 6;
    constexpr int bytesAhead = 6 * cacheLine;
    const int length = (B.columns + parts - 1) / parts;
    const int depth = B.rows / lanes * lanes;
    for (int index = 0; index < length; ++index) {
        const char* columns[parts];
        Floats sums[parts];
        HWY_UNROLL(8) for (int j = 0; j < parts; ++j) {
            columns[j] = B.line(std::min(j * length + index, B.columns - 1));
            sums[j] = hn::Zero(tag);
        }
        for (int k = 0; k < depth; k += lanes) {
            if (const std::ptrdiff_t offset = k * bytesOf(type); offset % cacheLine == 0) {
                HWY_UNROLL(8) for (const char* column : columns) hwy::Prefetch(column + offset + bytesAhead);
            }
            const Floats numbers = hn::LoadU(tag, a + k);
            HWY_UNROLL(8)
            for (int j = 0; j < parts; ++j)
                sums[j] = hn::MulAdd(numbers, load<type>(columns[j], k), sums[j]);
        }
        HWY_UNROLL(8) for (int j = 0; j < parts; ++j) {
            if (j * length + index < B.columns)
                c[j * length + index] += hn::GetLane(hn::SumOfLanes(tag, sums[j]));
        }
    }
}

/// Adds `depth` of B's rows, weighted by A, to a tile of C that is `width` vectors wide.
template <NumberType type, int height, int width>
HWY_INLINE void addRowsTile(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int top, int left,
                            int firstRow, int depth) {
    Floats sums[height][width];
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            sums[i][j] = hn::LoadU(tag, C[top + i] + left + j * lanes);
        }
    }
    for (int k = firstRow; k < firstRow + depth; ++k) {
        Floats b[width];
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) b[j] = load<type>(B.line(k), left + j * lanes);
        HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
            const Floats a = hn::Set(tag, A[top + i][k]);
            HWY_UNROLL(8) for (int j = 0; j < width; ++j) sums[i][j] = hn::MulAdd(a, b[j], sums[i][j]);
        }
    }
    HWY_UNROLL(8) for (int i = 0; i < height; ++i) {
        HWY_UNROLL(8) for (int j = 0; j < width; ++j) {
            hn::StoreU(sums[i][j], tag, C[top + i] + left + j * lanes);
        }
    }
}

template <NumberType type, int width>
HWY_INLINE void addRowsStrip(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int left,
                             int firstRow, int depth) {
    int top = 0;
    for (; top + 4 <= A.count; top += 4)
        addRowsTile<type, 4, width>(A, B, C, top, left, firstRow, depth);
    for (; top < A.count; ++top)
        addRowsTile<type, 1, width>(A, B, C, top, left, firstRow, depth);
}

/// The part of the product that whole vectors left over: B's rows and columns from these on.
void addRemainder(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C, int row, int column) {
    for (int k = row; k < B.rows; ++k)
        for (int j = column; j < B.columns; ++j)
            for (int i = 0; i < A.count; ++i)
                C[i][j] += A[i][k] * B.at(k, j);
}

template <NumberType type>
void addProductByColumns(RowsOf<const float> A, StoredMatrix B, RowsOf<float> C) {
    B.type = type; // Now a constant.
    if (A.count == 1)
        addDotsOfRow<type>(A[0], B, C[0]);
    else
        for (int left = 0; left < B.columns; left += 3)
            for (int top = 0; top < A.count; top += 4)
                addDotTile<type, 4, 3>(A, B, C, top, left);
    addRemainder(A, B, C, B.rows / lanes * lanes, 0);
}

template <NumberType type>
void addProductByRows(RowsOf<const float> A, StoredMatrix B, RowsOf<float> C) {
    constexpr int rowsAtOnce = 8; // More would share a set of the cache, where a stride is a power of two.
    B.type = type;
    for (int firstRow = 0; firstRow < B.rows; firstRow += rowsAtOnce) {
        const int depth = std::min(rowsAtOnce, B.rows - firstRow);
        int left = 0;
        const int endOfNext = std::min(firstRow + 2 * rowsAtOnce, B.rows);
        for (; left + 3 * lanes <= B.columns; left += 3 * lanes) {
            for (int next = firstRow + depth; next < endOfNext; ++next) {
                hwy::Prefetch(B.line(next) + left * bytesOf(type));
                hwy::Prefetch(B.line(next) + (left + 2 * lanes) * bytesOf(type));
            }
            addRowsStrip<type, 3>(A, B, C, left, firstRow, depth);
        }
        for (; left + lanes <= B.columns; left += lanes)
            addRowsStrip<type, 1>(A, B, C, left, firstRow, depth);
    }
    addRemainder(A, B, C, 0, B.columns / lanes * lanes);
}

void addProduct(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C) {
    withType(B.type, [&](auto type) HWY_ATTR {
        B.byColumns ? addProductByColumns<type()>(A, B, C) : addProductByRows<type()>(A, B, C);
    });
}

template <NumberType type>
void unpackLines(StoredMatrix lines, float* out) {
    for (int row = 0; row < lines.rows; ++row, out += lines.columns) {
        int column = 0;
        const char* line = lines.line(row);
        const char* later = lines.line(std::min(row + 2, lines.rows - 1));
        for (; column + lanes <= lines.columns; column += lanes) {
            hwy::Prefetch(later + column * bytesOf(type));
            hn::StoreU(load<type>(line, column), tag, out + column);
        }
        for (; column < lines.columns; ++column)
            out[column] = lines.at(row, column);
    }
}

void unpack(const StoredMatrix& stored, float* out) {
    withType(stored.type, [&](auto type) HWY_ATTR {
        unpackLines<type()>(stored.byColumns ? stored.transposed() : stored, out);
    });
}
