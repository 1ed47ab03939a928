#include "tests/ui/support/program.h"
#include "ui/library/save_file.h"

#include <QDir>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace attnlab::test {

TEST_CASE("Saving keeps a file's permissions, and writes into a pipe", "[files]") {
    const Scratch folder;
    const QString path = folder.write("private", "old");
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner);
    const QFile::Permissions permissions = QFile::permissions(path);
    saveFile(path, "new");
    CHECK(QFile::permissions(path) == permissions);
    saveFiles(folder.path(), {"private"}, {"newer"});
    CHECK(QFile::permissions(path) == permissions);
    CHECK(folder.read("private") == "newer");

    const QByteArray pipe = folder.filePath("pipe").toLocal8Bit();
    REQUIRE(mkfifo(pipe, 0600) == 0);
    const int reader = open(pipe, O_RDONLY | O_NONBLOCK);
    saveFile(pipe, "abc");
    char got[4] = {};
    CHECK(read(reader, got, 3) == 3);
    CHECK(std::string(got) == "abc");
    close(reader);
}

TEST_CASE("A folder can take more files at once than the program may have open", "[files]") {
    constexpr int count = 300;
    const Scratch folder;
    QStringList names;
    for (int i = 0; i < count; ++i)
        names << asText(i);
    rlimit before{};
    getrlimit(RLIMIT_NOFILE, &before);
    const rlimit few{count - 1, before.rlim_max};
    REQUIRE(setrlimit(RLIMIT_NOFILE, &few) == 0);
    CHECK_NOTHROW(saveFiles(folder.path(), names, QByteArrayList(count, "x")));
    setrlimit(RLIMIT_NOFILE, &before);
    CHECK(QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot).size() ==
          count);
}

} // namespace attnlab::test
