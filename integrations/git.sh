# shellcheck shell=bash
# What the GitHub Action and the GitLab recipe share: the store in a git ref, and fixes on a branch.
# Neither touches the checkout's files, index or branches. docs/ci.md describes both.

remote=${REMOTE:-origin}
suite=${SUITE_NAME:-suite}
store_ref=refs/limpet/$suite
fix_branch=limpet/fix-$suite
store=${LIMPET_STORE:-.limpet}
export GIT_{AUTHOR,COMMITTER}_NAME=limpet GIT_{AUTHOR,COMMITTER}_EMAIL=limpet@localhost

say() { echo "limpet: $1" >&2; }
fail() { say "$1" && exit 2; }

git check-ref-format "$store_ref" || fail "'$suite' cannot be part of a branch's name"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A store that limpet.ini has moved would be missed in silence.
[[ ! -e limpet.ini || ${LIMPET_STORE:-} ]] || ! grep -qE '^\s*store\s*=' limpet.ini ||
    fail "limpet.ini names a store; give the job that folder in LIMPET_STORE too"

# Sends a login to this server alone, in place of the checkout's, and not on a command line.
log_in() {
    local header count=${GIT_CONFIG_COUNT:-0}
    for header in "" "Authorization: Basic $(printf %s "$2" | base64 -w0)"; do
        export "GIT_CONFIG_KEY_$count=http.$1/.extraheader" "GIT_CONFIG_VALUE_$count=$header"
        export GIT_CONFIG_COUNT=$((++count))
    done
}

# Sets `tip` to the commit of a remote ref, or to nothing. A remote that does not answer must never
# pass for one with no store.
fetch_tip() {
    tip=$(git ls-remote "$remote" "$1") || fail "cannot read $1 from the repository"
    [[ $tip ]] || return 0
    git fetch --quiet --no-tags "$remote" "$1" || fail "cannot fetch $1"
    tip=$(git rev-parse FETCH_HEAD)
}

# With a count of its own, gpg needs no agent.
with_key() {
    gpg --homedir "$scratch" --batch --quiet --no-autostart --no-symkey-cache --s2k-count 65011712 \
        --pinentry-mode loopback --passphrase-fd 3 "$@" 3<<<"$STORE_KEY"
}

is_encrypted() { git cat-file -e "$tip:recordings.db.gpg" 2>/dev/null; }

unpack_store() {
    (umask 077 && mkdir -p "$1" && echo '*' >"$1/.gitignore" && : >"$scratch/unpacked")
    if ! is_encrypted; then
        git cat-file blob "$tip:recordings.db" >"$scratch/unpacked"
    elif [[ ! ${STORE_KEY:-} ]]; then
        fail "the store is encrypted, and there is no key"
    elif ! git cat-file blob "$tip:recordings.db.gpg" | with_key --decrypt >"$scratch/unpacked"; then
        fail "the key does not open the store in $store_ref"
    fi
    mv "$scratch/unpacked" "$1/recordings.db"
}

restored_file() { git rev-parse --git-path "limpet-restored-${suite//\//-}"; }

restore_store() {
    fetch_tip "$store_ref"
    rm -f "$(restored_file)"
    if [[ ! $tip ]]; then
        say "there is no store in $store_ref yet; a run on the default branch starts it"
    elif is_encrypted && [[ ! ${STORE_KEY:-} ]]; then
        say "this run has no key to the store, as in a pull request from a fork, so nothing is healed"
    else
        unpack_store "$store"
        echo "$tip" >"$(restored_file)"
    fi
}

# Each save is one commit with no parent, so the repository does not grow.
push_store() {
    local file=$1/recordings.db name=recordings.db blob tree commit
    if [[ ${STORE_KEY:-} ]]; then
        with_key --yes --symmetric --cipher-algo AES256 --output "$scratch/packed" "$file" ||
            fail "cannot encrypt the store"
        file=$scratch/packed name+=.gpg
    fi
    blob=$(git hash-object -w --no-filters --stdin <"$file") &&
        tree=$(printf '100644 blob %s\t%s\n' "$blob" "$name" | git mktree) &&
        commit=$(git commit-tree --no-gpg-sign -m "limpet's recordings" "$tree") &&
        git push --quiet --no-verify --force-with-lease="$store_ref:$tip" "$remote" "$commit:$store_ref"
}

# $1 is "private" if only the team can read the repository.
save_store() {
    [[ -e $store/recordings.db ]] || return 0
    [[ $1 == private || ${STORE_KEY:-} ]] ||
        fail "the store holds your pages' text, and anyone can read this repository; set a key in store-key or STORE_KEY"
    local restored saved _
    restored=$(cat "$(restored_file)" 2>/dev/null) || true
    for _ in 1 2 3; do
        fetch_tip "$store_ref"
        saved=$store
        if [[ $tip && $tip != "$restored" ]]; then # another run saved meanwhile
            saved=$scratch/joined
            unpack_store "$saved"
            limpet store --store "$saved" merge "$store"
        fi
        ! push_store "$saved" || return 0
    done
    fail "cannot push $store_ref; the token needs leave to write to the repository"
}

# Pushes one commit with the confirmed heals, and sets `offered` if there are any. The arguments go
# to git push.
push_fixes() {
    offered=
    limpet fix --confirmed --write=false >"$scratch/patch" || (($? == 1)) || fail "cannot make the patch"
    [[ -s $scratch/patch ]] || return 0
    local tree commit
    local -x GIT_INDEX_FILE=$scratch/index
    git read-tree HEAD
    if ! git apply --cached --whitespace=nowarn "$scratch/patch"; then
        say "the patch is for files that are not as committed, so it is not offered"
        return 0
    fi
    tree=$(git write-tree)
    fetch_tip "refs/heads/$fix_branch"
    if [[ $tip && $(git log -1 --format='%ae %ce' "$tip") != "$GIT_AUTHOR_EMAIL $GIT_AUTHOR_EMAIL" ]]; then
        say "someone has added to $fix_branch, so it is left alone; merge or delete it"
        return 0
    fi
    # shellcheck disable=SC2034 # the caller reads it
    offered=yes
    [[ ! $tip || $(git rev-parse "$tip^{tree}") != "$tree" ]] || return 0
    commit=$(git commit-tree --no-gpg-sign -p HEAD -m "Update the locators that limpet healed" "$tree")
    git push --quiet --no-verify --force-with-lease="refs/heads/$fix_branch:$tip" "$@" \
        "$remote" "$commit:refs/heads/$fix_branch"
}
