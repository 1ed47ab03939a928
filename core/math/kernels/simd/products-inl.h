// Reading stored matrices, and multiplying by them.
// Part of routines.cpp, which includes it once for each instruction set.

template <NumberType type>
HWY_INLINE Floats load(const char* line, std::ptrdiff_t index) {
    const char* address = line + index * bytesOf(type);
    if constexpr (type == NumberType::F32) {
        Floats numbers;
        hwy::CopyBytes<sizeof numbers>(address, &numbers);
        return numbers;
    } else {
        using Short = std::conditional_t<type == NumberType::F16, hwy::float16_t, hwy::bfloat16_t>;
        Short numbers[lanes];
        hwy::CopyBytes<sizeof numbers>(address, numbers);
        const Floats wide = hn::PromoteTo(tag, hn::LoadU(hn::Rebind<Short, decltype(tag)>(), numbers));
        if constexpr (type == NumberType::BF16 || HWY_TARGET == HWY_AVX2)
            return wide;
        // Without the processor's help, Highway reads ∞ as 65536, and NaN as more.
        const Floats infinite = wide * all(INFINITY);
        return hn::IfThenElse(hn::Abs(wide) < all(65536), wide,
                              hn::IfThenElse(hn::Abs(wide) == all(65536), infinite, all(NAN)));
    }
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
            for (int offset = 0; offset < step; offset += 64)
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
        for (int left = 0; left < B.columns; left += 8)
            addDotTile<type, 1, 8>(A, B, C, 0, left);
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

template <NumberType type>
void addProductOf(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C) {
    B.byColumns ? addProductByColumns<type>(A, B, C) : addProductByRows<type>(A, B, C);
}

void addProduct(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C) {
    (B.type == NumberType::F32   ? addProductOf<NumberType::F32>
     : B.type == NumberType::F16 ? addProductOf<NumberType::F16>
                                 : addProductOf<NumberType::BF16>)(A, B, C);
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
    (stored.type == NumberType::F32 ? unpackLines<NumberType::F32>
     : stored.type == NumberType::F16
         ? unpackLines<NumberType::F16>
         : unpackLines<NumberType::BF16>)(stored.byColumns ? stored.transposed() : stored, out);
}
