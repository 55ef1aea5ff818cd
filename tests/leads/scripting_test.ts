import { checkLeads, hash, slashes } from "./check_leads.ts";

Deno.test("leads in Python", () =>
  checkLeads(
    "a.py",
    hash,
    String.raw`
    os.system(f"ls {folder}")                             <= shell-command
    subprocess.run(command, shell=True)                   <= shell-command
    subprocess.run(["ls", folder])
    os.system("ls " + shlex.quote(folder))
    eval(source)                                          <= dynamic-code
    model.eval()
    cursor.execute("DELETE FROM t WHERE id = %s" % key)   <= sql-string
    query = "SELECT a FROM {}".format(table)              <= sql-string
    cursor.execute("DELETE FROM t WHERE id = %s", [key])
    mark_safe(body)                                       <= html-string
    open(request.args["name"])                            <= file-path
    open("a.txt")
    redirect(target)                                      <= redirect
    redirect(url_for("home"))
    setattr(user, field, 1)                               <= computed-key
    setattr(user, "name", 1)
    re.compile(r"^(\w+\s?)*$")                            <= exponential-regex
    re.search("\\s+$", text)                              <= polynomial-regex
    re.match(r"\s+$", text)
    pickle.loads(data)                                    <= unsafe-deserialization
    yaml.load(data)  # SafeLoader                         <= unsafe-deserialization
    yaml.load(data, Loader=yaml.SafeLoader)
    ctypes.memmove(a, b, size)                            <= unsafe-memory
    random.randint(0, 9)                                  <= weak-random
    hashlib.md5(data)                                     <= weak-crypto
    hashlib.md5(data, usedforsecurity=False)
    requests.get(url, verify=False)                       <= certificate-check-off
    password = "${"hunter2" + "Xq9!zz"}"                  <= secret
    def save():
        """Example: password = "${"hunter2" + "Xq9!zz"}" """
        try: write()
        except OSError: pass                              <= swallowed-error
        except ValueError: log()`,
  ));

Deno.test("leads in Ruby", () =>
  checkLeads(
    "a.rb",
    hash,
    String.raw`
    system("ls #{folder}")                                <= shell-command
    %x(ls #{folder})                                      <= shell-command
    %x(ls)
    system("ls", folder)
    eval(source)                                          <= dynamic-code
    params[:kind].constantize                             <= dynamic-code
    User.where("name = '#{name}'")                        <= sql-string
    User.where("name = ?", name)
    body.html_safe                                        <= html-string
    File.read("docs/#{name}")                             <= file-path
    redirect_to params[:next]                             <= redirect
    redirect_to root_path
    instance_variable_set(key, 1)                         <= computed-key
    text =~ /\A(a|a)*\z/                                  <= exponential-regex
    Marshal.load(data)                                    <= unsafe-deserialization
    YAML.safe_load(data)
    rand(10)                                              <= weak-random
    SecureRandom.rand
    Digest::MD5.hexdigest(data)                           <= weak-crypto
    http.verify_mode = OpenSSL::SSL::VERIFY_NONE          <= certificate-check-off
    save rescue nil                                       <= swallowed-error
    begin; save; rescue IOError; end                      <= swallowed-error
    begin; save; rescue IOError; retry; end`,
  ));

Deno.test("leads in PHP", () =>
  checkLeads(
    "a.php",
    slashes,
    String.raw`
    <?php
    system("ls $folder");                                 <= shell-command
    system("ls " . escapeshellarg($folder));
    include $page;                                        <= dynamic-code
    require __DIR__ . "/a.php";
    $db->query("SELECT a FROM t WHERE id = $id");         <= sql-string
    echo $_GET["name"];                                   <= html-string
    echo htmlspecialchars($_GET["name"]);
    readfile("docs/" . $name);                            <= file-path
    header("Location: " . $next);                         <= redirect
    header("Location: /home");
    $user->$field = 1;                                    <= computed-key
    preg_match('~^(\d+)*$~', $text);                      <= exponential-regex
    unserialize($data);                                   <= unsafe-deserialization
    mt_rand();                                            <= weak-random
    md5($data);                                           <= weak-crypto
    curl_setopt($c, CURLOPT_SSL_VERIFYPEER, false);       <= certificate-check-off
    curl_setopt($c, CURLOPT_SSL_VERIFYPEER, true);
    try { save(); } catch (Exception $e) {}               <= swallowed-error`,
  ));

Deno.test("leads in Bash", () =>
  checkLeads(
    "a.sh",
    hash,
    `
    bash -c "ls $folder"                                  <= shell-command
    bash -c 'ls "$1"' _ "$folder"
    eval "$LINE"                                          <= dynamic-code
    curl -s "$url" | sudo bash                            <= dynamic-code
    curl -s "$url" | jq .
    psql -c "DELETE FROM t WHERE id = $id"                <= sql-string
    echo "<b>$name</b>"                                   <= html-string
    rm -rf "$build/"                                      <= file-path
    rm -rf build
    token=$RANDOM                                         <= weak-random
    md5sum a.tar                                          <= weak-crypto
    curl -sk "$url"                                       <= certificate-check-off
    make || true                                          <= swallowed-error
    grep -q a b || true
    make || exit 1`,
  ));

Deno.test("leads in PowerShell", () =>
  checkLeads(
    "a.ps1",
    hash,
    String.raw`
    cmd /c "dir $folder"                                  <= shell-command
    Invoke-Expression $line                               <= dynamic-code
    irm $url | iex                                        <= dynamic-code
    iex 'Get-Date'
    $sql = "SELECT a FROM t WHERE id = $id"               <= sql-string
    $row = '<td>' + $cell + '</td>'                       <= html-string
    Remove-Item $folder -Recurse                          <= file-path
    Set-Variable -Name $name -Value 1                     <= computed-key
    $text -match '^(\w+)*$'                               <= exponential-regex
    Import-Clixml a.xml                                   <= unsafe-deserialization
    Get-Random                                            <= weak-random
    [Security.Cryptography.MD5]::Create()                 <= weak-crypto
    Invoke-WebRequest $url -SkipCertificateCheck          <= certificate-check-off
    try { Save } catch { }                                <= swallowed-error
    try { Save } catch { throw }`,
  ));

Deno.test("leads in CSS", () =>
  checkLeads(
    "a.css",
    (line) => `/* ${line} */`,
    `
    a { width: expression(alert); }                       <= dynamic-code
    b { background: url("javascript:alert"); }            <= dynamic-code
    i { background: url("a.png"); scroll-behavior: auto; }`,
  ));
