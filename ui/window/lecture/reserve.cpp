#include "ui/window/lecture/reserve.h"

#include <QFile>
#include <QRandomGenerator>

#include <algorithm>
#include <vector>

namespace attnlab {

void Reserve::hold(qint64 bytes) const {
    QFile file(path_);
    if (file.size() == bytes || !file.open(QIODevice::Append | QIODevice::Unbuffered))
        return;
    if (file.size() > bytes)
        file.resize(bytes);
    constexpr qint64 pieceBytes = 64 << 10;
    std::vector<quint32> filler(pieceBytes / sizeof(quint32));
    QRandomGenerator random; // Zeros would take no room where the file system compresses.
    for (qint64 missing = bytes - file.size(); missing > 0; missing -= pieceBytes) {
        random.generate(filler.begin(), filler.end());
        const qint64 size = std::min(missing, pieceBytes);
        if (file.write(reinterpret_cast<const char*>(filler.data()), size) < size)
            return;
    }
}

bool Reserve::giveUp() const {
    return QFile::remove(path_);
}

} // namespace attnlab
