#include "tests/ui/hub/hub_fixture.h"

using namespace attnlab;
using attnlab::test::HubFixture;

TEST_CASE_METHOD(HubFixture, "A download brings the chat template, from either file", "[hub][chat]") {
    const QByteArray name = GENERATE("chat_template.jinja", "tokenizer_config.json");
    hub.files[name] = R"({"chat_template": "{{ messages }}"})";
    CHECK(contentOf(fetch() + '/' + name) == hub.files[name]);
    CHECK_FALSE(mayLackChatTemplate("owner/model", settings));
}

TEST_CASE_METHOD(HubFixture, "A model that was fetched without its template opens, and can be completed",
                 "[hub][chat]") {
    const QString folder = fetch();
    CHECK_FALSE(mayLackChatTemplate("owner/model", settings));

    hub.files["chat_template.jinja"] = "template";
    REQUIRE(QFile::remove(QString(folder).replace("/snapshots/", "/.no_exist/") + "/chat_template.jinja"));
    CHECK(cachedModelFolder("owner/model", settings) == folder);
    CHECK(mayLackChatTemplate("owner/model", settings));
    CHECK(planDownload("owner/model", settings).missingBytes == 8);
    fetch();
    CHECK_FALSE(mayLackChatTemplate("owner/model", settings));
}
