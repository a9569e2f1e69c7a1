// What a server reads besides packets: its code's file, a forwarded address, and a link. A code
// that is read is valid, and an address is logged as printable text.
#include "fuzz/fuzz.h"
#include "posix/net/address.h"
#include "serve/folder.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    char text[4097] = "";
    char code[CODE_CAPACITY];
    char message[1024] = "";
    ParseError error;
    SocketAddress forwarded;
    Address address;
    memcpy(text, bytes, length < sizeof text ? length : sizeof text - 1);
    if (code_file_read(TEXT_OF(bytes, length), code, &error)) {
        assert(code_is_valid(code));
    } else {
        assert_printable(error.cause);
    }
    if (address_parse_forwarded(text, &forwarded)) {
        source_write(address_source(&forwarded), &WRITER_FOR(message));
    } else if (address_read(&address, text, &WRITER_FOR(message))) {
        assert(address.host[0] != '\0' && address.port != 0 && address.path[0] == '/');
    }
    assert_printable(message);
    return 0;
}
