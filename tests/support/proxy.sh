#!/bin/sh
# Runs nginx in this folder, on the configuration in docs/network.md, with a certificate of its own
# for localhost. Usage: proxy.sh PORT HOST_PORT [plain]
set -eu
docs="$(dirname "$0")/../../docs/network.md"
tls=' ssl'
[ $# -lt 3 ] || tls=

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem
{
    echo 'daemon off; master_process off; pid pid; error_log stderr notice; events {}'
    echo 'http { access_log off;'
    printf '%s_temp_path temp;\n' client_body proxy fastcgi uwsgi scgi
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```nginx/,/^```$/{/```/d;p}' "$docs" |
        sed "s/listen 443 ssl/listen 127.0.0.1:$1$tls/; s/:2648/:$2/; s|/etc/ssl/[a-z]*/||" |
        sed "${3:+s|/twobit/|/|}"
    echo '}'
} >nginx.conf
exec /usr/sbin/nginx -p "$PWD" -c nginx.conf -e stderr
