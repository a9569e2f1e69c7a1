#!/bin/sh
# Opens the tunnel of docs/serve.md, through an sshd of its own that listens on no port. Its far
# ends are on loopback. Usage: tunnel.sh FAR_PORT HOST_PORT FAR_SSH_PORT HOST_SSH_PORT
set -eu
ssh-keygen -q -t ed25519 -N '' -f tunnel-key
cat >sshd.conf <<END
HostKey $PWD/tunnel-key
AuthorizedKeysFile $PWD/tunnel-key.pub
StrictModes no
GatewayPorts clientspecified
END

# As root, sshd wants a folder in /run, so it gets a /run of its own.
sshd="/usr/sbin/sshd -i -e -f $PWD/sshd.conf"
[ "$(id -u)" -ne 0 ] || sshd="unshare -m sh -c 'mount -t tmpfs none /run && mkdir /run/sshd && exec $sshd'"
cat >ssh.conf <<END
ProxyCommand $sshd
IdentityFile $PWD/tunnel-key
IdentityAgent none
UserKnownHostsFile $PWD/tunnel-hosts
BatchMode yes
END
echo "games.example $(cat tunnel-key.pub)" >tunnel-hosts
eval "exec $(sh "$(dirname "$0")/recipe.sh" 'With no open port' |
    sed "s/^ssh /ssh -F ssh.conf /; s/ you@/ $(id -un)@/" |
    sed "s/ 2648:127.0.0.1:2648/ 127.0.0.1:$1:127.0.0.1:$2/; s/'\*:2222:127.0.0.1:2222'/127.0.0.1:$3:127.0.0.1:$4/")"
