#!/bin/sh
# Runs a proxy in this folder, on its recipe in docs/serve.md, with a certificate of its own for
# localhost. Usage: proxy.sh nginx|Caddy PORT HOST_PORT [plain]
set -eu
recipe=$(sh "$(dirname "$0")/recipe.sh" "$1" | sed "s/:2648/:$3/")
tls=' ssl'
[ $# -lt 4 ] || tls=

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
    -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem

# With these options Caddy listens on that one port, and asks nobody for a certificate.
if [ "$1" = Caddy ]; then
    {
        printf '%s\n' '{' 'admin off' 'auto_https off' 'servers {' 'protocols h1 h2' '}' '}'
        echo "$recipe" | sed "s|^games.example {|https://localhost:$2 {\nbind 127.0.0.1\ntls cert.pem key.pem|"
    } >Caddyfile
    exec caddy run --config Caddyfile
fi
{
    echo 'daemon off; master_process off; pid pid; error_log stderr notice; events {}'
    echo 'http { access_log off;'
    printf '%s_temp_path temp;\n' client_body proxy fastcgi uwsgi scgi
    echo "$recipe" | sed "s/listen 443 ssl/listen 127.0.0.1:$2$tls/; s|/etc/ssl/[a-z]*/||" |
        sed "${4:+s|/twobit/|/|}"
    echo '}'
} >nginx.conf
exec /usr/sbin/nginx -p "$PWD" -c nginx.conf -e stderr
