# cert-manager: certificates, their issuers and the steps of an issuance.
version: 2
product: cert-manager
kinds:
  - group: cert-manager.io
    kind: Certificate
    upstream: cert-manager/cert-manager:pkg/apis/certmanager/v1/types_certificate.go
    health:
      # A successful issuance removes Issuing, so False means that the last one failed.
      - when: conditions.Issuing.status == 'False' && conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.Issuing, conditions.Ready]
        since: conditions.Ready.lastTransitionTime
      - when: conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.Ready]
      - when: status.notAfter < now
        state: failing
        reason: [conditions.Issuing, status.notAfter]
        since: status.notAfter
        remedy: It has expired, and its Ready condition does not say so. Check that the cert-manager controller is running, and read its log.
      - when: conditions.Issuing.status == 'False'
        state: warning
        reason: [conditions.Issuing]
        remedy: The last issuance failed, and the present certificate lasts until status.notAfter. Read the newest CertificateRequest and the issuer.
      - when: conditions.Issuing.status == 'True'
        state: progressing
      - when: conditions.Ready.status == 'True'
        state: healthy
    remedy: Read its issuer and its newest CertificateRequest. With an ACME issuer, go on to the Order and its Challenges.
    commands:
      - {run: 'oc -n {namespace} describe certificates.cert-manager.io {name}', purpose: Read its conditions and events}
      - {run: 'oc -n {namespace} get certificaterequests.cert-manager.io -o wide', purpose: See how each request ended}
    links:
      - needs: {group: cert-manager.io, kind: Issuer}
        name: spec.issuerRef.name
        when: "(!has(spec.issuerRef.kind) || spec.issuerRef.kind in ['', 'Issuer']) && (!has(spec.issuerRef.group) || spec.issuerRef.group in ['', 'cert-manager.io'])"
      - needs: {group: cert-manager.io, kind: ClusterIssuer}
        name: spec.issuerRef.name
        namespace: "''"
        when: "spec.issuerRef.kind == 'ClusterIssuer' && (!has(spec.issuerRef.group) || spec.issuerRef.group in ['', 'cert-manager.io'])"
    columns:
      - {name: Ready, value: conditions.Ready.status}
      - {name: Secret, value: spec.secretName}
      - {name: Expires, value: status.notAfter}
    samples:
      - {state: failing, object: {status: {conditions: [{type: Ready, status: 'False'}, {type: Issuing, status: 'False', message: refused}]}}}
      - {state: warning, object: {status: {conditions: [{type: Ready, status: 'True'}, {type: Issuing, status: 'False', message: refused}]}}}
      - {state: healthy, object: {status: {conditions: [{type: Ready, status: 'True'}]}}}

  - group: cert-manager.io
    kind: CertificateRequest
    upstream: cert-manager/cert-manager:pkg/apis/certmanager/v1/types_certificaterequest.go
    health:
      - when: conditions.Denied.status == 'True'
        state: warning
        reason: [conditions.Denied]
      - when: conditions.InvalidRequest.status == 'True'
        state: warning
        reason: [conditions.InvalidRequest]
      - when: conditions.Ready.reason in ['Failed', 'Denied']
        state: warning
        reason: [conditions.Ready]
      - when: conditions.Ready.status == 'True'
        state: healthy
      - when: conditions.Ready.status in ['False', 'Unknown']
        state: progressing
    remedy: A request is used once, and failed ones stay. Check whether its Certificate has been issued since; if not, follow the message to the issuer or approver.
    commands:
      - {run: 'oc -n {namespace} describe certificaterequests.cert-manager.io {name}', purpose: Read its conditions and events}
    columns:
      - {name: Approved, value: conditions.Approved.status}
      - {name: Ready, value: conditions.Ready.status}
      - {name: Issuer, value: spec.issuerRef.name}
    samples:
      - {state: warning, object: {status: {conditions: [{type: Ready, status: 'False', reason: Failed}]}}}
      - {state: progressing, object: {status: {conditions: [{type: Ready, status: 'False', reason: Pending}]}}}

  - group: acme.cert-manager.io
    kind: Order
    upstream: cert-manager/cert-manager:pkg/apis/acme/v1/types_order.go
    health:
      - when: status.state in ['invalid', 'expired', 'errored']
        state: warning
        reason: [status.reason, status.state]
        since: status.failureTime
      - when: status.state in ['pending', 'processing', 'ready']
        state: progressing
      - when: status.state == 'valid'
        state: healthy
    remedy: A failed Order is final. Check whether its Certificate has been issued since; if not, read the reason here and in its Challenges.
    commands:
      - {run: 'oc -n {namespace} describe orders.acme.cert-manager.io {name}', purpose: Read the ACME server's answer}
    columns:
      - {name: State, value: status.state}
      - {name: Issuer, value: spec.issuerRef.name}
    samples:
      - {state: warning, object: {status: {state: invalid, reason: refused}}}
      - {state: healthy, object: {status: {state: valid}}}

  - group: acme.cert-manager.io
    kind: Challenge
    upstream: cert-manager/cert-manager:pkg/apis/acme/v1/types_challenge.go
    health:
      - when: status.state in ['invalid', 'expired', 'errored']
        state: warning
        reason: [status.reason, status.state]
      - when: status.state == 'valid'
        state: healthy
      # A Challenge stays pending while its solver or self-check fails; only the reason shows it.
      - when: status.reason != ''
        state: warning
        reason: [status.reason]
      - when: status.state in ['pending', 'processing', 'ready']
        state: progressing
    remedy: For HTTP-01, check that the domain leads to the solver from inside and outside the cluster. For DNS-01, check the TXT record and the DNS provider's credentials.
    commands:
      - {run: 'oc -n {namespace} describe challenges.acme.cert-manager.io {name}', purpose: Read its reason and events}
    columns:
      - {name: State, value: status.state}
      - {name: Domain, value: spec.dnsName}
    samples:
      - {state: warning, object: {status: {state: pending, reason: no record}}}
      - {state: healthy, object: {status: {state: valid}}}

  - group: cert-manager.io
    kind: Issuer
    upstream: cert-manager/cert-manager:pkg/apis/certmanager/v1/types_issuer.go
    health:
      - when: conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.Ready]
      - when: conditions.Ready.status == 'True'
        state: healthy
    remedy: It signs nothing until it is ready. Check the Secret or server that the message names, and read the cert-manager controller's log.
    commands:
      - {run: 'oc -n {namespace} describe issuers.cert-manager.io {name}', purpose: Read its settings and events}
    columns:
      - {name: Ready, value: conditions.Ready.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: Ready, status: 'False', message: no key}]}}}
      - {state: healthy, object: {status: {conditions: [{type: Ready, status: 'True'}]}}}

  - group: cert-manager.io
    kind: ClusterIssuer
    upstream: cert-manager/cert-manager:pkg/apis/certmanager/v1/types_issuer.go
    health:
      - when: conditions.Ready.status == 'False'
        state: failing
        reason: [conditions.Ready]
      - when: conditions.Ready.status == 'True'
        state: healthy
    remedy: It signs nothing until it is ready. Check the Secret or server that the message names, and read the cert-manager controller's log.
    commands:
      - {run: 'oc describe clusterissuers.cert-manager.io {name}', purpose: Read its settings and events}
    columns:
      - {name: Ready, value: conditions.Ready.status}
    samples:
      - {state: failing, object: {status: {conditions: [{type: Ready, status: 'False', message: no key}]}}}
      - {state: healthy, object: {status: {conditions: [{type: Ready, status: 'True'}]}}}
alerts: []
signatures:
  - id: cert-manager-challenge-propagation
    pattern: 'Waiting for (?<type>HTTP-01|DNS-01) challenge propagation: '
    depth: failure
    transient: true
    title: cert-manager cannot see its own {type} challenge
    meaning: cert-manager checks a challenge itself before it asks the ACME server to. That check fails with the error that ends the line.
    remedy: If it lasts, check how the domain resolves from the cert-manager pod, and whether a proxy or firewall is in the way.
    commands:
      - {run: oc get challenges.acme.cert-manager.io -A -o wide, purpose: See each challenge's domain and reason}
    upstream: cert-manager/cert-manager:pkg/controller/acmechallenges/sync.go
    sample: 'Waiting for DNS-01 challenge propagation: no record'
    near_miss: 'Presented challenge using DNS-01 challenge mechanism'

  - id: cert-manager-challenge-not-presented
    pattern: 'Error presenting challenge: '
    depth: failure
    title: cert-manager cannot set up an ACME challenge
    meaning: The solver could not create the DNS record or the HTTP endpoint that proves control of the domain.
    remedy: Read the error that ends the line, and compare it with the issuer's solver settings and credentials.
    commands:
      - {run: oc get challenges.acme.cert-manager.io -A -o wide, purpose: See each challenge's domain and reason}
    upstream: cert-manager/cert-manager:pkg/controller/acmechallenges/sync.go
    sample: 'Error presenting challenge: zone not found'
    near_miss: 'Error cleaning up challenge: zone not found'

  - id: cert-manager-acme-account
    pattern: 'Failed to (?:register|verify) ACME account: '
    depth: failure
    title: An issuer cannot use its ACME account
    meaning: The ACME server was out of reach or refused the account, so the issuer signs nothing.
    remedy: Read the error that ends the line. Check the issuer's account settings, and the route from the cert-manager pod to the server.
    commands:
      - {run: 'oc get issuers.cert-manager.io,clusterissuers.cert-manager.io -A -o wide', purpose: Find the issuer that is not ready}
    upstream: cert-manager/cert-manager:pkg/issuer/acme/setup.go
    sample: 'Failed to register ACME account: context deadline exceeded'
    near_miss: 'The ACME account was registered with the ACME server'
