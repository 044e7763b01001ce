"""Common given names and surnames of English and Portuguese speakers, of many origins."""

_NAMES = """
aaliyah aaron abdul abdullah abigail adam adriana adriano ahmad ahmed aisha alan albert alberto
alejandro alessandra alex alexander alexandra alexandre alexis ali alice aline alison allison amanda
amir amy ana anderson andré andrea andreia andrew andy angela anita ann anna anne anthony antônio
antónio antônia arjun arthur ashley ayesha barbara beatriz becky ben benedito benjamin bernardo beth
betty bianca brad brandon brenda brendan brett brian bruce bruna bruno caio camila carl carla carlos
carmen caroline carolina carolyn catarina catherine cecília charles charlie charlotte chloe chris
christina christine christopher cícero claire cláudia cláudio connor craig cristiane cristina
cynthia daniel daniela danielle darnell dave davi david débora deborah deepak denise dennis deshawn
diana diane diego diogo donald donna dorothy douglas dylan edson eduarda eduardo edward elaine
eliane elizabeth ellen emily emma enzo eric erica ethan eva fábio fabiana fatima fátima felipe
fernanda fernando filipe flávia flávio francisca francisco fred gabriel gabriela gary george geraldo
giovanna greg gregory guilherme gustavo hannah harold harry hassan heather heitor helen helena
henrique henry hiroshi hugo hussein ian ibrahim igor imani inês isaac isabel isabela isabella ivan
jack jacob jake jamal james jane janet jason javier jeff jeffrey jennifer jenny jeremy jermaine
jerry jessica jéssica jill jim joan joana joão joaquim joe john jonathan jorge josé josefa joseph
josh joshua joyce juan judith judy julia júlia juliana julie júlio justin kareem karen kate
katherine kathleen katie keisha keith kelly kenneth kevin khalid kim kimberly kyle lakisha larissa
larry latisha latonya latoya laura lauren laurie leandro leonardo leroy letícia liam lisa lorena
luana lucas lúcia luciana luciano lucy luís luísa luiz luiza luke madison malik manoel manuel
manuela marcela marcelo márcia márcio marcos margaret maria mariana marie marina mário marta martha
martin mary mateus matheus matt matthew maurício megan mei melissa michael michelle miguel mike
mohamed mohammad mohammed mônica monica muhammad murilo mustafa nancy natália natalie nathan neil
nicholas nicole noah nuno olivia omar pablo pamela patricia patrícia patrick paul paula paulo pedro
peter philip priscila priya rachel rafael rafaela rahul raimunda raimundo raj ralph raquel rasheed
raymond rebecca regina renan renata renato ricardo richard rita robert roberta roberto rodrigo roger
rogério ronald ronaldo rui ruth ryan sabrina sam samantha samuel sandra sara sarah scott sean
sebastião sérgio shanice sharon shirley silvia simon simone sofia sônia sophia sophie stephanie
stephen steve steven susan tamika tanisha tatiana teresa tereza thais thiago thomas tiago tim
timothy todd tom tony tremayne tyler tyrone valentina vanessa vera victor victoria vincent vinícius
vítor viviane wagner walter wei wellington wesley william xavier yasmin yuki yusuf zachary zainab
zoe adams allen almeida alves andrade araújo barbosa campbell cardoso carvalho chen clark cohen
davis edwards evans fernandes ferreira freitas garcia goldberg gomes gonçalves gonzalez harris
hernandez jackson jefferson johnson jones khan kumar lee lewis lopes lopez martinez martins mendes
miller mitchell moore moraes moreira murphy nguyen nunes oliveira patel pereira perez ramirez
ribeiro roberts robinson rodrigues rodriguez sanchez santos silva singh smith soares sousa souza
suzuki tanaka taylor teixeira thompson torres vieira wang washington williams wilson zhang
"""
_ALSO_WORDS = """
amber angel april art bill bob carol chase cliff crystal daisy dawn dick don drew earl ebony faith
frank grace grant harmony holly hope hunter iris ivy jade jasmine jesus joy june lily mark mason max
may melody nick pat pearl penny ray rob rose ruby sandy sue summer violet will
baker brown cook green hall hill king walker wright
aurora bela bento celeste clara costa cruz dias dores flor glória graça leite lima linda luz machado
marco margarida mercedes nascimento pinto ramos reis rocha rosa socorro vitória
"""

NAMES = frozenset(_NAMES.split())
"""In lower case. Neither language uses these as ordinary words of opinion."""
NAMES_THAT_ARE_WORDS = frozenset(_ALSO_WORDS.split())
"""Only a capital tells these from ordinary words: joy, grace, linda, vitória."""
